import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { GITEA } from "../../../src/hosts/gitea/host.ts";
import { readMarker, writeMarker } from "../../../src/hosts/marker.ts";
import { BAD_LINE, cart, GOOD_LINE, OFF_BY_ONE } from "../../flows/pull-request/shop.ts";
import { sandboxWithModel } from "../../support/fixtures.ts";
import { api, createToken, server } from "../../support/gitea/api.ts";
import { openPull } from "../../support/gitea/pull-request.ts";
import { until } from "../../support/gitea/server.ts";
import { finds, serve } from "../../support/scripted-model.ts";

type Setting = Parameters<typeof openPull>[1] & { finding?: object; initialise?: boolean };

async function shop({ finding, initialise, ...opening }: Setting = {}) {
  const script = finds({ ...OFF_BY_ONE, ...finding });
  const { box, model } = await sandboxWithModel({ "src/cart.js": cart(GOOD_LINE) }, script);
  box.env.QUORUM_IMPACT = "false";
  if (initialise) await box.quorum(["init", "--host", "gitea", "--uses", "acme/quorum@v1"]);
  box.commit();
  box.git("switch", "-q", "-c", "feature");
  box.commit({ "src/cart.js": cart(BAD_LINE) });
  const pull = await openPull(box, opening);
  box.git("remote", "add", "origin", `${server.url}/${pull.repository}.git`);
  const post = (token: string, url = server.url) =>
    box.quorum(["--pr", "1", "--post"], { env: { GITEA_URL: url, GITEA_TOKEN: token } });
  const open = (token = pull.jobToken) =>
    GITEA.open({}, { serverUrl: server.url, repository: pull.repository, token }, 1);
  return { box, model, pull, post, open };
}

describe.skipIf(!server)("on a real Gitea", () => {
  test("the workflow of quorum init starts a job, in which the action and the bare command post once", async () => {
    const { pull } = await shop({ initialise: true });
    const { context, workflowPayload } = await until("the pull request's job", pull.takeJob);
    expect(parse(atob(workflowPayload)).jobs.review.steps.at(-1).uses).toBe("https://github.com/acme/quorum@v1");

    const action = await (await pull.job({ context })).start();
    expect(action).toMatchObject({ code: 0, outputs: { status: "reviewed", "critical-count": "1" } });
    for (const name of ["GITEA_TOKEN", "GITHUB_TOKEN"]) {
      const job = await pull.job({ context, command: ["--fail-on", "critical"], env: { [name]: context.token } });
      expect(await job.start()).toMatchObject({ code: 1, stdout: expect.stringContaining("reads past the end") });
    }
    expect([(await pull.comments()).length, (await pull.lineComments()).length]).toEqual([1, 1]);

    const [, id] = /"id":"(\w+)"/.exec(JSON.stringify(readMarker("summary", (await pull.comments())[0].body).data));
    await pull.call("maintainer", "POST issues/1/comments", { body: `/quorum dismiss ${id} Intended.` });
    const comment = await until("the comment's job", pull.takeJob);
    expect(comment.context.event_name).toBe("issue_comment");
    expect((await (await pull.job({ context: comment.context })).start()).code).toBe(0);
    expect((await pull.comments())[0].body).toContain("1 dismissed");
  });

  test("whoever opens a pull request by AGit, with read access, is treated as a fork's author", async () => {
    const { box, pull } = await shop();
    const url = `${server.url.replace("//", `//stranger:${server.tokens.stranger}@`)}/${pull.repository}.git`;
    expect((await box.run("git", ["push", url, "HEAD:refs/for/main/topic"])).code).toBe(0);
    const opened = await GITEA.open(
      {},
      { serverUrl: server.url, repository: pull.repository, token: pull.jobToken },
      2,
    );
    expect(opened).toMatchObject({ author: "stranger", isFromFork: true, head: box.git("rev-parse", "HEAD") });
  });

  test("a fork's job, whose token may only read the code, reviews and comments", async () => {
    const { pull } = await shop({ initialise: true, isFromFork: true });
    // The server holds a stranger's first job until someone approves it.
    await pull.approveJob();
    const { context } = await until("the pull request's job", pull.takeJob);
    expect((await (await pull.job({ context, inputs: { "fail-on": "critical" } })).start()).code).toBe(1);
    expect([(await pull.comments()).length, (await pull.lineComments()).length]).toEqual([1, 1]);
  });

  test("nothing that a fork's job writes as the jobs' account turns a required check green", async () => {
    const { pull } = await shop({ initialise: true, isFromFork: true });
    await pull.approveJob();
    const { context } = await until("the fork's job", pull.takeJob);
    async function asFork(method: string, path: string, marker: string) {
      const headers = { authorization: `token ${context.token}`, "content-type": "application/json" };
      const url = `${server.url}/api/v1/repos/${pull.repository}/issues/${path}`;
      expect((await fetch(url, { method, headers, body: JSON.stringify({ body: marker }) })).ok).toBe(true);
    }
    async function check(GITHUB_EVENT_NAME = "pull_request") {
      return (await (await pull.job({ inputs: { "fail-on": "critical" }, env: { GITHUB_EVENT_NAME } })).start()).code;
    }
    expect(await check()).toBe(1);
    const [[summary], [thread]] = [await pull.comments(), await pull.lineComments()];
    const memory = readMarker("summary", summary.body).data;
    const [finding] = memory.findings;

    await asFork("POST", "1/comments", writeMarker("answer", { to: [], withdrawn: [finding.id] }));
    await asFork("POST", "1/comments", `👎 ${finding.id}`);
    for (const forged of [{ severity: "info" }, { state: "fixed" }, { state: "dismissed", isTeamDismissed: true }]) {
      const findings = [{ ...finding, ...forged }];
      await asFork("PATCH", `comments/${summary.id}`, writeMarker("summary", { ...memory, findings }));
      expect(await check()).toBe(1);
    }
    expect(await pull.lineComments()).toHaveLength(1);

    await pull.mark("maintainer", thread, "Resolve");
    expect([await check(), await check("pull_request_target")]).toEqual([0, 1]);
    expect((await pull.comments())[0].body).toContain("no dismissal or withdrawal counts");
  });

  test("a server that neither pages nor counts, and has no reactions, is read to the end", async () => {
    const { pull, post } = await shop();
    const proxy = await serve(async ({ method, url, headers: { authorization } }, body, response) => {
      if (/reactions|assignees|teams/.test(url)) return void response.writeHead(404).end();
      const headers = { authorization, "content-type": "application/json" };
      const answer = await fetch(server.url + url.split("?")[0], { method, headers, body: body || undefined });
      response.writeHead(answer.status).end(await answer.text());
    });
    onTestFinished(proxy.close);
    expect((await post(server.tokens.maintainer, proxy.url)).code).toBe(1);
    await pull.mark("author", (await pull.lineComments())[0], "Resolve");
    expect((await post(server.tokens.maintainer, proxy.url)).code).toBe(0);
    expect([(await pull.comments()).length, (await pull.lineComments()).length]).toEqual([1, 1]);
  });

  test("from a terminal it names a missing scope, spares a pending review, and posts as the token's account", async () => {
    const { box, pull, post } = await shop();
    const env = { GITEA_URL: server.url, GITEA_TOKEN: await createToken("author", ["read:repository"]) };
    expect((await box.report(["--pr", "1"], { env })).report.findings).toHaveLength(1);
    await box.quorum(["fix"]);
    expect(box.read("src/cart.js")).toBe(cart(GOOD_LINE));

    const scopes = ["write:repository", "write:issue", "read:user"];
    for (const [scope, other] of [
      ["read:user", "read:misc"],
      ["write:issue", "read:issue"],
    ]) {
      const token = await createToken("author", scopes.with(scopes.indexOf(scope), other));
      expect((await post(token)).stderr).toContain(`The token lacks the scope \`${scope}\``);
    }

    const unsent = {
      event: "PENDING",
      body: "Later.",
      comments: [{ path: "src/cart.js", new_position: 2, body: "Unsent." }],
    };
    const { id } = await pull.call("maintainer", "POST pulls/1/reviews", unsent);
    const token = await createToken("maintainer", scopes);
    expect((await post(token)).stderr).toMatch(/maintainer has a pending review.*Posted: http/s);
    expect(await pull.call("maintainer", `GET pulls/1/reviews/${id}`)).toMatchObject({
      state: "PENDING",
      comments_count: 1,
    });
    expect(await pull.comments()).toMatchObject([{ user: { login: "maintainer" } }]);
  });

  test("a write whose answer is lost is posted once, as is a review that the server left half made", async () => {
    const { pull, post } = await shop();
    const tried = new Set<string>();
    const proxy = await serve(async ({ method, url, headers }, body, response) => {
      const send = (body: string) =>
        fetch(server.url + url, {
          method,
          headers: { authorization: headers.authorization, "content-type": "application/json" },
          body: body || undefined,
        });
      const isFirst = method === "POST" && !tried.has(url) && Boolean(tried.add(url));
      const answer = await send(isFirst ? body.replace('"COMMENT"', '"PENDING"') : body);
      response.writeHead(isFirst ? 502 : answer.status).end(await answer.text());
    });
    onTestFinished(proxy.close);
    expect((await post(server.tokens.maintainer, proxy.url)).stderr).toMatch(/^Posted: /m);
    expect([tried.size, (await pull.comments()).length, (await pull.lineComments()).length]).toEqual([2, 1, 1]);
  });

  test("a model's text refers to nothing, mentions nobody and closes nothing", async () => {
    const name = `words-${Date.now()}`;
    const hostile = `Closes #2, fixes !3 and (!3), maintainer/${name}#2, maintainer/${name}!3, @stranger [[a.png]] \\[x\\] $x$ :tada:`;
    const code = "if (!3 && a[[0]]) b = `\\[`; // @stranger closes #2";
    const finding = {
      title: hostile,
      description: `${hostile}\n\n[y]\n\nSee \`x !3 #2 @stranger \`.\n~~~\n${code}\n~~~`,
    };
    const { pull } = await shop({ finding, name });
    await pull.call("author", "POST issues", { title: "An issue" });
    await pull.call("author", "POST issues", { title: "Another" });
    await (await pull.job()).start();

    const posted = [...(await pull.lineComments()), ...(await pull.comments())];
    expect(posted[0].body).toContain(`\n${code}\n`);
    for (const { body } of posted) {
      const html = await pull.render(body);
      expect(html.replaceAll("\u200b", "")).toContain("fixes !3 and (!3)");
      expect(html).not.toMatch(/ref-issue|stranger"|<img|math|class="emoji"|a\.png"|quorum:/);
    }
    const eventsOf = async (number: number) => (await pull.call("author", `GET issues/${number}/timeline`)) ?? [];
    expect([await eventsOf(2), await eventsOf(3)]).toEqual([[], []]);

    // The same words from a person do all that.
    await pull.call("author", "POST issues/1/comments", { body: hostile });
    expect(await pull.render(hostile)).toMatch(/ref-issue.*stranger".*<img.*math.*class="emoji"/s);
    expect(await eventsOf(3)).not.toEqual([]);
  });

  test("replies of both sides join their thread, also after a push, and a new comment on its line does not", async () => {
    const { box, pull, open } = await shop({ title: "WIP: Change the cart" });
    await (await pull.job()).start();
    async function answer(text: string) {
      const opened = await open();
      await opened.reply((await opened.read()).threads[0], `${writeMarker("reply", text)}\n\n${text}`);
    }
    await pull.reply("author", (await pull.lineComments())[0], "Why?");
    await answer("Because.");
    await pull.reply("author", (await pull.lineComments()).at(-1), "Still?");
    box.commit({ "src/cart.js": `// The cart.\n${cart(BAD_LINE)}` });
    await pull.push();
    await answer("Still.");
    const comments = [{ path: "src/cart.js", new_position: 3, body: "👎 Other code." }];
    await pull.call("maintainer", "POST pulls/1/reviews", { event: "COMMENT", comments });
    await pull.call("author", "POST issues", { title: "Sum the cart", body: "All of it." });

    const opened = await open();
    const { threads, comments: others } = await opened.read();
    const [ours, theirs] = [
      { isOwn: true, isBot: true },
      { author: "author", isOwn: false, isBot: false },
    ];
    expect(threads).toMatchObject([{ replies: [theirs, ours, theirs, ours] }, { author: "maintainer", replies: [] }]);
    expect(others).toHaveLength(1);
    expect(opened).toMatchObject({ isDraft: true, isFromFork: false, author: "author" });
    expect([await opened.readIssue(1), await opened.readIssue(2)]).toEqual([
      undefined,
      { title: "Sum the cart", body: "All of it." },
    ]);
  });

  test("in an organisation, a team that only reads is never taken for one that writes", async () => {
    const organisation = `shop-${Date.now()}`;
    await api("maintainer", "POST /orgs", { username: organisation });
    const { pull, open } = await shop({ organisation });
    async function answers(token?: string) {
      const { mayWrite } = await open(token);
      return [await mayWrite("author"), await mayWrite("stranger")];
    }
    expect(await answers()).toEqual([true, false]);

    const units_map = { "repo.code": "read", "repo.pulls": "read", "repo.issues": "write" };
    const team = await api("maintainer", `POST /orgs/${organisation}/teams`, { name: "readers", units_map });
    await api("maintainer", `PUT /teams/${team.id}/members/stranger`);
    await pull.call("maintainer", "PUT teams/readers");
    expect(await answers()).toEqual([undefined, undefined]);
    expect(await answers(server.tokens.maintainer)).toEqual([true, false]);
  });
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { parseHeaders } from "../../../../src/reviewers/api/wire/headers.ts";
import { API_KINDS, variableOf } from "../../../../src/settings/providers.ts";
import { reply, serve } from "../../../support/scripted-model.ts";
import { ALL_KINDS, changeWithProviders, errorResponse } from "../support/providers.ts";

const HEADERS = "\ufeffX-Gateway-Key: Bearer header-secret-1\r\n\r\n  x-team :abc \r\n";
const QUERY = "code=query%2Fsecret-2&flag";
const LEAK = /header-secret|query(%2F|\/)secret|\babc\b/;

/** Every provider behind a gateway that takes its query off each URL. */
async function changeBehindGateway(refusal?) {
  const change = await changeWithProviders();
  const seen = [];
  const gateway = await serve(async ({ url, headers }, body, response) => {
    seen.push({ url, headers });
    if (refusal) return refusal({ url, headers })(response);
    const { host, connection, ...passed } = headers;
    const target = change.url + url.replace(QUERY, "").replace(/[?&]$/, "");
    const answer = await fetch(target, { method: "POST", headers: passed, body });
    response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
  });
  onTestFinished(gateway.close);
  for (const kind of API_KINDS) {
    const name = variableOf(kind, "BASE_URL");
    change.box.env[name] = `${change.env[name].replace(change.url, gateway.url)}/?${QUERY}`;
    change.box.env[variableOf(kind, "HEADERS")] = HEADERS;
  }
  return { ...change, seen };
}

test("every kind sends its headers and its query, and stores neither", async () => {
  const { box, seen } = await changeBehindGateway();
  const { report, stdout, stderr } = await box.report(ALL_KINDS.flatMap((name) => ["--reviewer", name]));

  expect(report.reviewers.map(({ status }) => status)).toEqual(API_KINDS.map(() => "ok"));
  const sent = {
    url: expect.stringContaining(QUERY),
    headers: { "x-gateway-key": "Bearer header-secret-1", "x-team": "abc" },
  };
  expect(seen).toMatchObject(API_KINDS.map(() => sent));
  const stored = readdirSync(box.folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(stored.join()).toContain(reply().summary);
  expect([stdout, stderr, ...stored].join()).not.toMatch(LEAK);
});

test("a gateway that repeats what it refuses gives no secret away, in a review or to the doctor", async () => {
  const { box, review } = await changeBehindGateway(({ url, headers }) => {
    const token = headers["x-gateway-key"].split(" ")[1];
    return errorResponse(401, `No ${token} for ${headers["x-team"]} at ${url} (${decodeURIComponent(url)})`);
  });
  const { outcomes, stdout, stderr } = await review(ALL_KINDS);
  const doctor = await box.quorum(["doctor", "--reviewer", "azure:local", "--reviewer", "bedrock:local"]);

  expect(outcomes.gemini.reason).toMatch(/No \[key\] for \[key\].*GEMINI_HEADERS/);
  expect(doctor.stdout).toMatch(/AZURE_HEADERS.*BEDROCK_HEADERS/s);
  expect(stdout + stderr + doctor.stdout + doctor.stderr).not.toMatch(LEAK);
});

test("a gateway that holds the provider's key needs none from the user, and gets no empty one", async () => {
  const { box, review, seen } = await changeBehindGateway(() => errorResponse(403, "Seen"));
  for (const name of Object.keys(box.env)) if (/_API_KEY$|BEARER/.test(name)) delete box.env[name];
  await review(ALL_KINDS);

  expect(seen).toHaveLength(ALL_KINDS.length);
  expect(seen.flatMap(({ headers }) => Object.keys(headers)).join()).not.toMatch(/authorization|api-key/);
});

test("a header that may choose another model is not answered from the cache", async () => {
  const { box, received } = await changeWithProviders();
  for (const route of ["one", "one", "two"]) {
    await box.quorum(["--reviewer", "openai"], { env: { OPENAI_HEADERS: `x-route: ${route}` } });
  }
  expect(received.map(({ headers }) => headers["x-route"])).toEqual(["one", "two"]);
});

test("a malformed line is named by its number alone, also in a dry run, and nothing is sent", async () => {
  const { box, review, received } = await changeWithProviders();
  const env = {
    OPENAI_HEADERS: "x-a: 1\nheader-secret",
    XAI_HEADERS: '{"x-a": "header-secret"}',
    GEMINI_HEADERS: "x-a: header-secret\\nx-b: 2",
    ANTHROPIC_HEADERS: "x-key:",
    OPENROUTER_HEADERS: "Host: header-secret",
    VERTEX_HEADERS: "x-a: header-secret…",
  };
  const { outcomes, stdout, stderr } = await review(
    ["openai", "xai", "gemini", "anthropic", "openrouter", "vertex"],
    [],
    env,
  );
  const dryRun = await box.quorum(["--dry-run", "--reviewer", "openai"], { env });

  expect(Object.values(outcomes).map(({ reason }) => reason.split(". ")[0])).toEqual([
    "Line 2 of OPENAI_HEADERS is not of the form `name: value`",
    "Line 1 of XAI_HEADERS is not of the form `name: value`",
    "Line 1 of GEMINI_HEADERS holds the two characters \\n where a line break belongs",
    "Line 1 of ANTHROPIC_HEADERS has no value",
    "Line 1 of OPENROUTER_HEADERS sets host, which only the HTTP client can set",
    "Line 1 of VERTEX_HEADERS holds a character outside printable ASCII",
  ]);
  expect(dryRun.stdout + dryRun.stderr).toContain("Line 2 of OPENAI_HEADERS");
  expect([received, LEAK.test(stdout + stderr + dryRun.stdout + dryRun.stderr)]).toEqual([[], false]);
});

test("headers are read as written, whatever the line ends and blank lines", () => {
  const header = fc.tuple(fc.stringMatching(/^x-[a-z]{1,6}$/), fc.stringMatching(/^[!-[][ -[]{0,20}[!-[]$/));
  const lists = fc.uniqueArray(header, { selector: ([name]) => name });
  const property = fc.property(lists, fc.constantFrom("\n", "\r\n", "\r", "\n \n"), (headers, end) => {
    const text = headers.map(([name, value]) => `${name.toUpperCase()}: ${value}${end}`).join("");
    expect(Object.fromEntries(parseHeaders(text, "X"))).toEqual(Object.fromEntries(headers));
  });
  fc.assert(property, { seed: 1 });
});

test("a repository's files set no header, endpoint or version", async () => {
  const { review, received } = await changeWithProviders(undefined, {
    ".env":
      "AZURE_OPENAI_API_KEY=dummy-other\nAZURE_HEADERS='x-a: 1'\nAZURE_RESOURCE_NAME=other\nAZURE_API_VERSION=preview\n",
    ".quorum.yml": "azure-headers: 'x-a: 1'\naws-region: us-east-1\nazure-resource-name: other\n",
  });
  const { outcome, report } = await review(["azure:local"]);

  expect([outcome.status, received[0].headers["x-a"]]).toEqual(["ok", undefined]);
  for (const name of ["AZURE_HEADERS", "AZURE_RESOURCE_NAME", "`azure-headers`", "`aws-region`"])
    expect(report.notices.join()).toContain(`Ignored ${name} in`);
});

test("no program is given the headers", async () => {
  const { box, review } = await changeWithProviders();
  const answer = { ...reply(), type: "result", result: JSON.stringify(reply()) };
  const script = (name) => `
    require("fs").appendFileSync(${JSON.stringify(join(box.folder, name))}, JSON.stringify(process.env));
    console.log(${JSON.stringify(JSON.stringify(answer))});`;
  for (const name of ["claude", "own"]) box.addProgram(name, script(name));
  await review(["claude", "command:own"], [], { ANTHROPIC_HEADERS: HEADERS });

  for (const name of ["claude", "own"]) {
    expect(box.read(`../${name}`)).toContain("ANTHROPIC_API_KEY");
    expect(box.read(`../${name}`)).not.toContain("header-secret");
  }
});

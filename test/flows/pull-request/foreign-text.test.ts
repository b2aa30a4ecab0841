import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { HOSTS } from "../../support/hosts.ts";
import { finds } from "../../support/scripted-model.ts";
import { BAD_LINE, cart, GATED, numbered, OFF_BY_ONE, shopOn } from "./shop.ts";

/** Text that does not compress. */
const noise = (seed: number, words: number) =>
  Array.from({ length: words }, (_, word) =>
    createHash("md5").update(`${seed}.${word}`).digest("hex").slice(0, 9),
  ).join(" ");

describe.each(HOSTS)("on $name", (host) => {
  test("comments on a path with spaces, brackets and other letters, and links to it", async () => {
    const file = "app/(shop)/[id]/café menu.js";
    const { pull } = await shopOn(host, { head: { [file]: cart(BAD_LINE) }, script: finds({ ...OFF_BY_ONE, file }) });
    await pull.run();
    expect(pull.threads()).toMatchObject([{ path: file, line: 3 }]);
    expect(pull.summary()).toContain("/app/%28shop%29/%5Bid%5D/caf%C3%A9%20menu.js#L3)");
  });

  test("a suggestion survives CRLF endings, and none is made for a line with a secret", async () => {
    const secret = `ghp_${createHash("sha256").update("dummy").digest("base64url").replace(/[-_]/g, "a").slice(0, 36)}`;
    const leak = { title: "Mutable token", file: "token.js", line: 1, fix: 'const token = "[masked secret]";' };
    const head = { "src/cart.js": cart(BAD_LINE).replaceAll("\n", "\r\n"), "token.js": `let token = "${secret}";\n` };
    const { pull } = await shopOn(host, { head, script: finds(OFF_BY_ONE, leak) });
    const { summary, stdout } = await pull.run();
    const bodyOn = (file: string) => pull.threads().find(({ path }) => path === file).body;
    expect(bodyOn("src/cart.js")).toContain(host.suggestionFence?.(1) ?? "```diff");
    expect(bodyOn("token.js")).not.toContain("```suggestion");
    expect([summary, stdout, ...pull.inline()].join()).not.toContain(secret);
  });

  test("hundreds of long findings fit the host's limit, say so, and keep the check red", async () => {
    const findings = Array.from({ length: 300 }, (_, index) => ({
      severity: index === 299 ? "critical" : "warning",
      title: noise(index, 8),
      description: noise(-index, index === 299 ? 9000 : 200),
      file: "values.js",
      line: 6 * index + 1,
    }));
    const { model, pull } = await shopOn(host, { head: { "values.js": numbered(1800) }, script: finds(...findings) });
    const options = { inputs: { ...GATED.inputs, lens: "code", "cross-check": false } };
    expect(await pull.run(options)).toMatchObject({ code: 1, outputs: { "warning-count": "299" } });
    expect(pull.threads()).toHaveLength(15);
    expect(pull.inline()[0]).toContain("Shortened to fit");
    expect(pull.summary()).toContain("Shortened to fit");
    for (const { title } of findings.slice(0, 30)) expect(pull.summary()).toContain(title);

    model.script = finds();
    expect((await pull.run(options)).code).toBe(1);
    expect(pull.threads()).toHaveLength(15);
  });
});

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { HOSTS } from "../../../src/flows/gate/hook/agents.ts";
import { withHook, withoutHook } from "../../../src/flows/gate/install/agent-settings.ts";
import { withoutServer, withServer } from "../../../src/flows/gate/install/mcp/server-entry.ts";
import { writeStamp } from "../../../src/flows/gate/install/stamp.ts";
import { sandbox } from "../../support/fixtures.ts";

const serverFor = (added) => ({ command: "quorum", args: ["mcp", writeStamp({ timeoutSeconds: 600, added })] });

test("parts that share a file go in any order, and the file comes back byte for byte", () => {
  const texts = [
    undefined,
    "",
    "// none\n",
    "{}",
    '{"hooks": {}}',
    '{"version": 1, "hooks": {"stop": [], "AfterAgent": []}}\r\n',
    '{\n\t"mcpServers": {"a": {}}, // mine\n\t"hooks": {"other": [{"command": "x"}]}\n}',
  ];
  const order = fc.shuffledSubarray(["commit", "stop", "mcp"] as const, { minLength: 3 });
  const property = fc.property(
    fc.constantFrom(...texts),
    fc.constantFrom(HOSTS.gemini, HOSTS.cursor, HOSTS.claude),
    order,
    order,
    (text, host, adding, removing) => {
      const path = "settings.json";
      const add = (text, part) =>
        part === "mcp"
          ? withServer(text, path, serverFor)
          : withHook(text, { host, path, part }, (added, _, addedVersion) => ({
              command: `quorum hook x ${writeStamp({ timeoutSeconds: 600, added, addedVersion })}`,
            }));
      const remove = (text, part) =>
        part === "mcp" ? withoutServer(text, path) : withoutHook(text, { host, path, part });
      const installed = adding.reduce(add, text);
      const errors = [];
      const settings = parse(installed, errors);
      expect([errors, settings.hooks[host.events.stop].length, settings.mcpServers.quorum.command]).toEqual([
        [],
        1,
        "quorum",
      ]);
      if (host === HOSTS.cursor) expect(settings.version).toBe(1);
      expect(removing.reduce(add, installed)).toBe(installed);
      expect(removing.reduce(remove, installed)).toBe(text);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});

test("Codex's settings keep their bytes, and what Codex writes after ours", () => {
  const path = "config.toml";
  for (const text of [undefined, "", 'model = "x"', '\xef\xbb\xbf# caf\xe9\r\n[mcp_servers.a]\r\ncommand = "a"\r\n']) {
    expect(withoutServer(withServer(text, path, serverFor), path)).toBe(text);
  }
  const later = `${withServer("a = 1\n", path, serverFor)}\n[mcp_servers.quorum.tools.fix]\nb = 2\n\n[projects.x]\nc = 3\n`;
  expect(withoutServer(later, path)).toBe("a = 1\n\n[projects.x]\nc = 3\n");
  for (const text of ["a = ", "mcp_servers = { a = {} }"])
    expect(() => withServer(text, path, serverFor)).toThrow("left as it is");
  const own = '[mcp_servers.quorum]\ncommand = "mine"\n';
  expect([withServer(own, path, serverFor), withoutServer(own, path)]).toEqual([own, own]);
});

test.each([
  ["claude", ".claude.json", ".claude/skills"],
  ["codex", ".codex/config.toml", ".agents/skills"],
  ["cursor", ".cursor/mcp.json", ".cursor/skills"],
])("setup %s installs the named parts, doctor knows them, and teardown removes them", async (host, servers, skills) => {
  const box = sandbox();
  const [path, skill] = [join(box.home, servers), join(box.home, skills, "quorum/SKILL.md")];
  const setUp = async () =>
    (await box.quorum(["setup", host, "--mcp", "--on-stop"], { env: { XAI_API_KEY: "dummy-key-1" } })).stdout;
  await setUp();
  expect((await setUp()).match(/already/g)).toHaveLength(2);
  const text = readFileSync(path, "utf8");
  const { args } = Object(host === "codex" ? parseToml(text).mcp_servers : JSON.parse(text).mcpServers).quorum;
  expect([args[1], text.includes("dummy-key-1"), box.read(skill).split("\n")[1]]).toEqual([
    "mcp",
    false,
    "name: quorum",
  ]);
  expect((await box.report(["doctor"])).report.gates).toMatchObject([{ part: "stop" }, { part: "mcp", path }]);
  if (host === "cursor") box.write({ [skill]: `Mine\n${box.read(skill)}` });
  expect((await box.quorum(["teardown", host])).stdout).toMatch(
    /^Removed the stop hook .*\nRemoved the MCP server .*\n$/,
  );
  expect([existsSync(path), existsSync(skill)]).toEqual([false, host === "cursor"]);
  expect((await box.quorum(["setup", host, "--pre-push"])).stderr).toContain("git --pre-push");
});

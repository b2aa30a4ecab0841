import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { installationOf } from "../../../src/review/sandbox/installations.ts";
import { openSandbox, type Sandbox } from "../../../src/review/sandbox/sandbox.ts";
import { BUG, openShop } from "../../flows/push/shop.ts";
import { createSandbox } from "../../support/sandbox.ts";
import { finds, serve } from "../../support/scripted-model.ts";
import { addSandbox, BWRAP } from "./tools.ts";

const MB = 2 ** 20;
const LIMITS = { seconds: 60, memoryBytes: 4000 * MB, diskBytes: Infinity, outputBytes: MB };

describe.skipIf(!BWRAP)("the sandbox", () => {
  // Each script ends by itself, so it is safe to show that it gets further without the limit.
  test.each([
    ["time", { seconds: 0.5 }, "setTimeout(() => console.log('survived'), 2500)"],
    [
      "memory",
      { memoryBytes: 100 * MB },
      "const kept = Buffer.alloc(2e8, 1); setTimeout(() => console.log('survived', kept[0]), 2000)",
    ],
    [
      "disk",
      { diskBytes: 20 * MB },
      "fs.writeFileSync('big', Buffer.alloc(2e8, 1)); setTimeout(() => console.log('survived'), 2000)",
    ],
    ["output", { outputBytes: 1000 }, "console.log('x'.repeat(5000)); setTimeout(() => console.log('survived'), 2000)"],
  ])("ends a program that passes the limit on %s", async (overrun, limit, script) => {
    const box = createSandbox();
    onTestFinished(box.remove);
    addSandbox(box);
    const sandbox = (await openSandbox(box.env)) as Sandbox;
    const run = (limits: typeof LIMITS, name: string) => {
      mkdirSync(join(box.folder, name));
      return sandbox.run({
        ...{
          checkout: box.root,
          copy: join(box.folder, name),
          folder: "",
          packages: [],
          writable: [],
          hasNetwork: false,
        },
        ...{
          readable: installationOf(process.execPath, box.env),
          command: [process.execPath, "-e", script],
          env: {},
          limits,
        },
      });
    };
    const [held, free] = await Promise.all([run({ ...LIMITS, ...limit }, "held"), run(LIMITS, "free")]);
    expect(held).toMatchObject({ code: null, overrun, output: expect.not.stringContaining("survived") });
    expect(free).toMatchObject({ code: 0, output: expect.stringContaining("survived") });
  });

  test("ends a program that starts too many processes, as it can without the sandbox", async () => {
    const box = createSandbox();
    onTestFinished(box.remove);
    addSandbox(box);
    const script = "i=0; while [ $i -lt 530 ]; do sleep $0 & i=$((i + 1)); done; wait; echo survived";
    const held = await ((await openSandbox(box.env)) as Sandbox).run({
      ...{ checkout: box.root, copy: box.temp, folder: "", readable: [], packages: [], writable: [] },
      ...{
        hasNetwork: false,
        command: ["/bin/sh", "-c", script, "50"],
        env: { PATH: "/usr/bin:/bin" },
        limits: LIMITS,
      },
    });
    expect(held).toEqual({ code: null, overrun: "processes", output: "" });
    expect((await box.run("/bin/sh", ["-c", script, "2"])).stdout).toBe("survived\n");
  });

  test.each([true, false])(
    "fix-check-command keeps its network, and reaches the machine only unconfined (%s)",
    async (isConfined) => {
      const { box, github, push, commitBug } = await openShop(finds(BUG));
      if (isConfined) addSandbox(box);
      box.write({ "../home/.local/bin/tool": "", "../home/.local/share/sign-in": "" });
      box.env.PATH += `:${join(box.home, ".local/bin")}`;
      let calls = 0;
      const server = await serve((_request, _body, response) => response.end(String(++calls)));
      onTestFinished(server.close);
      const script = `try { require("fs").writeFileSync(${JSON.stringify(join(box.home, "left"))}, ""); } catch {}
      if (require("fs").existsSync(${JSON.stringify(join(box.home, ".local/share/sign-in"))}) === ${isConfined}) process.exit(1);
      fetch("${server.url}");`;
      commitBug({ "install.js": script });
      const { stdout } = await push({ "fix-check-command": "node install.js && node cart.test.js" });
      expect([calls, github.pulls.length], stdout).toEqual([1, 1]);
      expect(readdirSync(box.home).includes("left")).toBe(!isConfined);
      expect(stdout.includes("runs unconfined")).toBe(!isConfined);
    },
  );
});

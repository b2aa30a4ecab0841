import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { splitCommand } from "../../../src/reviewers/split-command.ts";
import { isWindows, type Sandbox } from "../../support/sandbox.ts";
import { changedRepository, FINDING, print, REVIEW, seat, standIn } from "./stand-in.ts";

test("a command gets the prompt on standard input, in the user's folder, with no shell and no GitHub token", async () => {
  const box = changedRepository({ "sub/b.txt": "b\n" });
  const program = standIn(box, "my reviewer", print(REVIEW));
  const env = {
    GITHUB_TOKEN: "dummy",
    GH_TOKEN: "dummy",
    GIT_INDEX_FILE: join(box.root, ".git/index"),
    OWN_KEY: "dummy",
  };
  const { report } = await box.report(seat(`command:"${program.path}" 'two words' $HOME ; *`), { cwd: "sub", env });

  expect(report.findings).toMatchObject([{ title: FINDING.title }]);
  const [run] = program.runs();
  expect(run).toMatchObject({ args: ["two words", "$HOME", ";", "*"], cwd: join(box.root, "sub") });
  expect(run.input).toContain(FINDING.quote);
  expect(Object.keys(env).filter((name) => name in run.env)).toEqual(["OWN_KEY"]);
});

test("a command that is missing, fails or floods is a named failure", async () => {
  const box = changedRepository();
  standIn(box, "fails", `${print(REVIEW)} console.error("Out of tea"); process.exit(7);`);
  standIn(box, "floods", 'const flood = () => process.stdout.write("x".repeat(1e5), flood); flood();');
  const { report, code } = await box.report(seat("command:absent", "command:fails", "command:floods"));
  expect(code).toBe(3);
  expect(report.reviewers.map(({ reason }) => reason)).toEqual(
    [/was not found/, /code 7: Out of tea/, /2 MB/].map((text) => expect.stringMatching(text)),
  );
});

test.skipIf(isWindows)("a program in the reviewed folder does not stand in for one on the PATH", async () => {
  const box = changedRepository();
  const planted = standIn(box, "claude");
  await box.run("mv", [planted.path, box.root]);
  const { report } = await box.report(seat("claude", "command:claude"), { env: { PATH: `.::${box.bin}` } });
  expect(report.status).toBe("failed");
  expect(planted.runs()).toEqual([]);
});

/** Starts a child that ignores SIGTERM and holds the pipes, then does `next`. */
function withStubbornChild(box: Sandbox, name: string, next: string) {
  const file = join(box.folder, "pid");
  const child = `process.on("SIGTERM", () => {}); setTimeout(() => {}, 100000);`;
  standIn(
    box,
    name,
    `process.on("SIGTERM", () => {});
    const { pid } = require("node:child_process").spawn(process.execPath, ["-e", ${JSON.stringify(child)}], { stdio: "inherit" });
    fs.writeFileSync(${JSON.stringify(file)}, String(pid)); ${next}`,
  );
  const patiently = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000 });
  return {
    started: () => patiently(() => expect(readFileSync(file, "utf8")).not.toBe("")),
    ended: () => patiently(() => expect(isAlive(Number(readFileSync(file, "utf8"))), "the child is alive").toBe(false)),
  };
}

function isAlive(pid: number) {
  try {
    // In a container nobody may collect an orphan that has died.
    return existsSync("/proc/self") ? !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")) : process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a timeout ends the whole process group", async () => {
  const box = changedRepository();
  const child = withStubbornChild(box, "slow", "");
  const { code } = await box.report([...seat("command:slow"), "--timeout", "4"]);
  expect(code).toBe(3);
  await child.ended();
});

test.skipIf(isWindows)("a child that is left behind neither holds up the reply nor lives on", async () => {
  const box = changedRepository();
  const child = withStubbornChild(box, "quick", `${print(REVIEW)} process.exit();`);
  expect((await box.report(seat("command:quick"))).report.status).toBe("reviewed");
  await child.ended();
});

test.skipIf(isWindows).each(["SIGINT", "SIGTERM"] as const)("%s ends an agent's children", async (signal) => {
  const box = changedRepository();
  const child = withStubbornChild(box, "claude", "");
  const running = box.quorum(seat("claude"));
  await child.started();
  running.child.kill(signal);
  await running;
  await child.ended();
  expect(readdirSync(box.temp)).toEqual([]);
});

test.each([
  [String.raw`C:\tools\review.cmd --in C:\repo\ `, ["C:\\tools\\review.cmd", "--in", "C:\\repo\\"]],
  [String.raw`"C:\Program Files\r.exe" "D:\out\" "b"`, ["C:\\Program Files\\r.exe", "D:\\out\\", "b"]],
  [String.raw`C:\r.exe C:\repo\ -v`, ["C:\\r.exe", "C:\\repo\\", "-v"]],
  [String.raw`say "a \"b\" c" --x='y z' ""`, ["say", 'a "b" c', "--x=y z", ""]],
])("splits %s", (line, words) => expect(splitCommand(line)).toEqual(words));

test("any words come back from their quotes", () => {
  const words = fc.array(fc.string().filter((word) => !word.includes("'")));
  const property = fc.property(words, (words) => {
    expect(splitCommand(words.map((word) => `'${word}'`).join("  "))).toEqual(words);
  });
  fc.assert(property, { seed: 1 });
});

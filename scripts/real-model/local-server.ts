import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";
import { serve } from "../../test/support/scripted-model.ts";

export type LocalServer = { url: string; stop: () => Promise<void> };
type Launch = { program: string; args: string[]; env: Record<string, string>; readyPath: string; log: string };

const isUp = (url: string): Promise<boolean> =>
  fetch(url).then(
    ({ ok }) => ok,
    () => false,
  );

/** Starts a program on a free loopback port and waits until it answers. It ends with this process at the latest. */
export async function startLocalServer(launchOn: (port: string) => Launch): Promise<LocalServer> {
  const { url, close } = await serve(() => {});
  close();
  const { program, args, env, readyPath, log } = launchOn(new URL(url).port);
  const output = openSync(log, "w");
  const child = spawn(program, args, { env, stdio: ["ignore", output, output] });
  const ended = once(child, "exit");
  onExit(() => void child.kill("SIGKILL"));
  while (!(await isUp(url + readyPath))) {
    if (await Promise.race([ended, sleep(250)])) throw new Error(`${program} ended at its start. See ${log}.`);
  }
  async function stop() {
    // Asked to end, Ollama also ends the process in which its model runs.
    child.kill("SIGTERM");
    await ended;
  }
  return { url, stop };
}

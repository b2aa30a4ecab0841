import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

const INSIDE = "QUORUM_LOOPBACK_ONLY";

/** Starts this script again in a Linux network namespace that has only loopback. Returns only in there. */
export function enterLoopbackNamespace(): void {
  if (process.env[INSIDE]) {
    const others = Object.keys(networkInterfaces()).filter((name) => name !== "lo");
    if (others.length > 0) throw new Error(`${INSIDE} is set, but ${others.join(", ")} can be reached.`);
    return;
  }
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync(
    "unshare",
    [...asRoot, "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...again],
    { stdio: "inherit", env: { PATH: process.env.PATH, [INSIDE]: "1" } },
  );
  if (error) throw new Error(`This needs Linux with unshare and ip: ${error.message}`);
  process.exit(status ?? 1);
}

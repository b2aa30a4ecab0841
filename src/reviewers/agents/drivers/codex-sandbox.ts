import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withScratchFolder } from "../../../base/files/scratch-folder.ts";
import type { Surroundings } from "./driver.ts";

export const setting = (key: string, toml: string): string[] => ["-c", `${key}=${toml}`];

/** Codex's own `read-only` may read the whole disk. This profile reads the working folder and the system's programs. */
export function confinedProfile(program: string): string[] {
  // The sandbox starts Codex again inside itself. From npm, that binary is in a package beside the launcher's.
  const real = realpathSync(program);
  const readable = [
    ":minimal",
    ":workspace_roots",
    /^.*[\\/]node_modules[\\/]@openai(?=[\\/])/.exec(real)?.[0] ?? real,
  ];
  const table = readable.map((path) => `${JSON.stringify(path)}="read"`).join(",");
  return [...setting("default_permissions", '"quorum"'), ...setting("permissions.quorum.filesystem", `{${table}}`)];
}

/** Tries the sandbox, which may not start, or may count the user's checkout among the system's folders. */
export function whyNotConfined({ run, cwd }: Surroundings, profile: readonly string[]): Promise<string | undefined> {
  if (process.platform === "win32") return Promise.resolve("its sandbox is not known to confine reads on Windows");
  return withScratchFolder("sandbox", async (folder) => {
    const [inside, outside] = [join(folder, "inside"), join(folder, "outside")];
    mkdirSync(inside);
    writeFileSync(join(inside, "seen"), "");
    writeFileSync(outside, "");
    const script = 'test -r seen && echo started; for path in "$1" "$2"/*; do test -r "$path" && echo open; done';
    const { stdout } = await run(["sandbox", ...profile, "--", "/bin/sh", "-c", script, "sh", outside, cwd], inside);
    if (!/^started$/m.test(stdout)) return "its sandbox cannot start here (on Linux it needs user namespaces)";
    return /^open$/m.test(stdout) ? "its sandbox does not confine reads here" : undefined;
  });
}

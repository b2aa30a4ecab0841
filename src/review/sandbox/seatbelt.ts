import { constants, existsSync, realpathSync } from "node:fs";
import { cp, mkdir, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { quietly } from "../../base/errors.ts";
import type { Confinement, SandboxProgram } from "./confinement.ts";

const SYSTEM = `
  /usr/bin /usr/sbin /usr/lib /usr/libexec /usr/share /bin /sbin /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes
  /Library/Apple /Library/Developer/CommandLineTools /Library/Frameworks /Applications/Xcode.app /nix/store
  /private/var/db/timezone /private/var/select /private/etc/ssl /private/etc/localtime /private/etc/hosts
  /opt/homebrew/Cellar /opt/homebrew/opt /opt/homebrew/lib /opt/homebrew/etc/openssl@3
  /usr/local/Cellar /usr/local/opt /usr/local/lib /usr/local/etc/openssl@3`
  .trim()
  .split(/\s+/);

const RULES = `
(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

const NETWORK = `
(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip))
(allow system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration"))`;

/** There are no mounts here. A clone costs no space on APFS, and its relative links lead to the copy's own packages. */
async function clonePackages({ checkout, copy, packages }: Confinement): Promise<void> {
  for (const folder of packages) {
    const target = join(copy, folder);
    if (existsSync(target) || quietly(() => realpathSync(dirname(target))) !== dirname(target)) continue;
    await cp(await realpath(join(checkout, folder)), target, {
      recursive: true,
      verbatimSymlinks: true,
      mode: constants.COPYFILE_FICLONE,
      filter: (path) => basename(path) !== ".cache",
    });
  }
}

/** The sandbox of macOS. Paths go in as parameters, so that no name can add a rule. */
export const SEATBELT: SandboxProgram = {
  program: "/usr/bin/sandbox-exec",
  advice: {
    missing: "This macOS has no `sandbox-exec`.",
    broken: "It does not start inside another sandbox, such as a coding agent's.",
  },
  rootOf: ({ copy }) => copy,
  async prepare(confinement) {
    const { copy, temp, readable, writable, hasNetwork } = confinement;
    await Promise.all([clonePackages(confinement), mkdir(join(temp, "home"))]);
    const grants = [
      ...[...SYSTEM, ...readable].map((path) => ({ path, rights: "file-read* file-map-executable" })),
      ...[copy, temp, ...writable].map((path) => ({ path, rights: "file-read* file-write* file-map-executable" })),
    ];
    const rules = grants.map(({ rights }, at) => `(allow ${rights} (subpath (param "PATH_${at}")))`);
    const args = [
      ...grants.map(({ path }, at) => `-DPATH_${at}=${quietly(() => realpathSync(path)) ?? path}`),
      ...["-p", [RULES, ...rules, hasNetwork ? NETWORK : ""].join("\n"), "--"],
    ];
    return { args, env: { HOME: join(temp, "home"), TMPDIR: temp } };
  },
};

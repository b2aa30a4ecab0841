import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type Confinement, isWithin, type SandboxProgram } from "./confinement.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

const SYSTEM = words(`
  /usr /bin /sbin /lib /lib32 /lib64 /nix/store /home/linuxbrew/.linuxbrew/Cellar /home/linuxbrew/.linuxbrew/opt
  /home/linuxbrew/.linuxbrew/lib /etc/alternatives /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/os-release
  /etc/protocols /etc/services /etc/ssl/certs /etc/ssl/cert.pem /etc/ssl/openssl.cnf /etc/pki/tls/certs /etc/pki/ca-trust
  /etc/ca-certificates /etc/crypto-policies`);
/** Settings and projects that some systems keep among their programs. */
const PRIVATE = words("/usr/etc /usr/local/etc /usr/src /usr/local/src");
const NAME_SERVICE = words("/etc/hosts /etc/resolv.conf /etc/nsswitch.conf");
/** What tools keep in `node_modules`. A build's cache can hold the values of `.env`. */
const CACHES = words(".cache .vite .vite-temp .vitest");

/** These fail unless they can make a folder in `node_modules`. */
const WRITE_A_CACHE = words("vite vitest ava");

const readOnly = (path: string, at = path): string[] => ["--ro-bind-try", path, at];
const statOf = (path: string): ReturnType<typeof lstatSync> => lstatSync(path, { throwIfNoEntry: false });

/** Bubblewrap follows links on the way to a mount point, and the reviewed tree chooses where its links lead. */
function isFreeIn(copy: string, path: string): boolean {
  const above = dirname(path);
  if (above !== "." && !isFreeIn(copy, above) && !isFolderIn(copy, above)) return false;
  return !statOf(join(copy, path));
}

const isFolderIn = (copy: string, path: string): boolean =>
  path === "." || (isFolderIn(copy, dirname(path)) && Boolean(statOf(join(copy, path))?.isDirectory()));

function mountPackages({ checkout, copy }: Confinement, folder: string): string[] {
  const installed = join(checkout, folder);
  if (!isFreeIn(copy, folder)) return [];
  const entries = readdirSync(installed, { withFileTypes: true });
  const isCache = ({ name }: { name: string }): boolean => CACHES.includes(name);
  if (!entries.some(({ name }) => WRITE_A_CACHE.includes(name))) {
    const caches = entries.filter((entry) => isCache(entry) && entry.isDirectory());
    const emptied = caches.flatMap(({ name }) => {
      mkdirSync(join(copy, folder, name), { recursive: true });
      return ["--bind", join(copy, folder, name), join(installed, name)];
    });
    return [...readOnly(installed), ...emptied];
  }
  // Slower, but the folder itself stays writable: each package is mounted by itself.
  mkdirSync(join(copy, folder), { recursive: true });
  return entries.flatMap((entry) => {
    const path = join(installed, entry.name);
    if (isCache(entry)) return [];
    if (!entry.isSymbolicLink()) return readOnly(path);
    symlinkSync(readlinkSync(path), join(copy, folder, entry.name));
    return [];
  });
}

/** Programs look up their user and `localhost`. The machine's own files would name its other users and hosts. */
function standIns({ temp, hasNetwork }: Confinement): string[] {
  const [user, group] = [process.getuid?.(), process.getgid?.()];
  const files = {
    passwd: `sandbox:x:${user}:${group}::/tmp/home:/bin/sh\n`,
    group: `sandbox:x:${group}:\n`,
    ...(!hasNetwork && { hosts: "127.0.0.1 localhost sandbox\n::1 localhost\n" }),
  };
  return Object.entries(files).flatMap(([name, text]) => {
    writeFileSync(join(temp, name), text);
    return readOnly(join(temp, name), `/etc/${name}`);
  });
}

/**
 * The copy is mounted at the checkout's own path. So the links of a workspace and the absolute paths of an editable
 * install lead to the copy.
 */
export const BUBBLEWRAP: SandboxProgram = {
  program: "bwrap",
  advice: {
    missing: "Install bubblewrap, as with `sudo apt-get install bubblewrap`.",
    broken:
      "Bubblewrap needs user namespaces. On Ubuntu 24.04 and its runners, allow them with `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`. A container needs them allowed by its host.",
  },
  rootOf: ({ checkout }) => checkout,
  async prepare(confinement) {
    const { checkout, userHome, copy, temp, folder, readable, packages, writable, hasNetwork } = confinement;
    for (const name of ["tmp/home", "shm"]) mkdirSync(join(temp, name), { recursive: true });
    const isInSystem = (path: string): boolean => SYSTEM.some((system) => isWithin(system, path));
    const hidden = [...PRIVATE, userHome].filter((path) => isInSystem(path) && statOf(path)?.isDirectory());
    const isHidden = (path: string): boolean => hidden.some((folder) => isWithin(folder, path));
    const inside = readable.filter((path) => isWithin(checkout, path));
    const outside = readable.filter((path) => !inside.includes(path) && (!isInSystem(path) || isHidden(path)));
    const args = [
      ...words("--unshare-user --unshare-all --cap-drop ALL --die-with-parent --new-session --hostname sandbox"),
      ...(hasNetwork ? ["--share-net", ...NAME_SERVICE.flatMap((path) => readOnly(path))] : []),
      ...SYSTEM.flatMap((path) => readOnly(path)),
      ...hidden.flatMap((path) => ["--tmpfs", path]),
      ...standIns(confinement),
      ...["--proc", "/proc", "--dev", "/dev", "--bind", join(temp, "shm"), "/dev/shm"],
      ...["--bind", join(temp, "tmp"), "/tmp"],
      ...outside.flatMap((path) => readOnly(path)),
      ...writable.flatMap((path) => ["--bind", path, path]),
      ...["--bind", copy, checkout],
      ...inside.filter((path) => isFreeIn(copy, relative(checkout, path))).flatMap((path) => readOnly(path)),
      ...packages
        .filter((path) => existsSync(join(checkout, path)))
        .flatMap((path) => mountPackages(confinement, path)),
      // These are held in memory, which writing to them would fill.
      ...[...hidden.filter((path) => path !== checkout), "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
      ...["--chdir", join(checkout, folder), "--"],
    ];
    return { args, env: { HOME: "/tmp/home", TMPDIR: "/tmp" } };
  },
};

import type { Environment } from "../base/environment.ts";
import { QuorumError, quietly } from "../base/errors.ts";
import { listOf } from "../base/text/text.ts";
import { git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import type { Host, HostedRepository } from "./host.ts";
import { HOSTS, namedHost } from "./hosts.ts";

/** `origin` is the scheme, name and port of a remote that is reached over HTTP. */
export type GitRemote = Readonly<{ name: string; hostname: string; origin: string | undefined; path: string }>;

type Found = HostedRepository & Readonly<{ host: Host }>;

/** `https://host/owner/name.git`, `ssh://git@host:22/owner/name` or `git@host:owner/name`. */
const REMOTE =
  /^(\S+)\t(\w+:\/\/)?(?:[^@/]+@)?([^/:]+)(:\d+(?=\/))?[/:]\/?((?:[\w.~-]+\/)+[\w.-]+?)(?:\.git)?\/? \(fetch\)/gm;

/** In a clone of a fork, pull requests live in `upstream`. */
const PREFERRED = ["origin", "upstream"];

/** The remotes that lead to a server, the likeliest home of pull requests first. */
export async function listRemotes(repo: Repository): Promise<GitRemote[]> {
  return [...(await git(repo, ["remote", "-v"])).matchAll(REMOTE)]
    .map(([, name = "", scheme = "", host = "", port = "", path = ""]) => ({
      name,
      hostname: host.toLowerCase(),
      origin: /^http/i.test(scheme) ? quietly(() => new URL(scheme + host + port).origin) : undefined,
      path,
    }))
    .sort((a, b) => PREFERRED.indexOf(b.name) - PREFERRED.indexOf(a.name));
}

const leadsTo = ({ hostname }: GitRemote, serverUrl: string): boolean =>
  [hostname, hostname.replace(/^(ssh|altssh|www)\./, "")].includes(new URL(serverUrl).hostname);

/** A server may live in a folder, which its HTTP remotes hold and its SSH remotes do not. */
function repositoryOf({ origin, path }: GitRemote, serverUrl: string): string {
  const folder = `${new URL(serverUrl).pathname.slice(1)}/`;
  return origin && path.startsWith(folder) ? path.slice(folder.length) : path;
}

/**
 * Which repository on which host a clone belongs to. The `host` setting decides, or else the CI, or else the remotes.
 * A remote only chooses among the servers that the user or the CI named, so a stranger's clone cannot draw a token.
 */
export async function findRepository(repo: Repository, env: Environment, setting?: string): Promise<Found> {
  const named = namedHost(env, setting);
  const remotes = await listRemotes(repo);
  const servers = (named ? [named] : HOSTS).flatMap((host) => {
    const serverUrl = host.serverUrl(env);
    return serverUrl ? { host, serverUrl, token: host.token(env) } : [];
  });
  type Server = (typeof servers)[number];
  const through = (remote: GitRemote, server: Server): Found => ({
    ...server,
    repository: repositoryOf(remote, server.serverUrl),
    remoteName: remote.name,
  });

  for (const server of servers) {
    const repository = server.host.repository(env);
    if (!repository) continue;
    const isIt = (found: Found): boolean => found.repository.toLowerCase() === repository.toLowerCase();
    return remotes.map((remote) => through(remote, server)).find(isIt) ?? { ...server, repository };
  }
  for (const remote of remotes) {
    const server =
      servers.find(({ serverUrl }) => remote.origin === new URL(serverUrl).origin) ??
      servers.find(({ serverUrl }) => leadsTo(remote, serverUrl));
    if (server) return through(remote, server);
  }
  // A server's name for SSH often differs from its name on the web.
  const overSsh = remotes.find(({ origin }) => !origin);
  if (named && !named.isServerAssumed?.(env) && servers[0] && overSsh) return through(overSsh, servers[0]);

  const hostnames = servers.map(({ serverUrl }) => new URL(serverUrl).hostname);
  throw new QuorumError(
    hostnames.length > 0
      ? `No remote of this repository leads to ${listOf(hostnames, "or")}.`
      : `Cannot tell which ${named?.name} server this repository is on.`,
    (named ? [named] : HOSTS).map(({ serverAdvice }) => serverAdvice).join(" "),
  );
}

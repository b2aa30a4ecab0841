import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../../git/repository.ts";
import { findRepository, listRemotes } from "../../../hosts/find-repository.ts";
import type { Configuration } from "../../../settings/load-settings.ts";

/** Signs of a host whose server nobody named. They may be a guess, as they choose a file and send no token anywhere. */
const SIGNS = [
  { host: "gitea", hostname: /gitea|forgejo|^codeberg\.org$/, files: [".gitea", ".forgejo"] },
  { host: "gitlab", hostname: /gitlab/, files: [".gitlab-ci.yml"] },
];

/** The host for whose CI `quorum init` writes, if anything tells. */
export async function chooseHost(repo: Repository, { settings, env }: Configuration): Promise<string | undefined> {
  const known = settings.host ?? (await findRepository(repo, env).catch(() => undefined))?.host.id;
  if (known) return known;
  const [remote] = await listRemotes(repo);
  const signs =
    SIGNS.find(({ hostname }) => hostname.test(remote?.hostname ?? "")) ??
    SIGNS.find(({ files }) => files.some((file) => existsSync(join(repo.root, file))));
  return signs?.host;
}

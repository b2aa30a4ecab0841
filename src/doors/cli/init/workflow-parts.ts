import { QuorumError } from "../../../base/errors.ts";

export const expression = (text: string): string => `\${{ ${text} }}`;

// An environment would log a deployment for each review, and its branch rules cannot guard a pull request's run.
export const secretLine = (key: string, secret = key): string =>
  `          ${key}: ${expression(`secrets.${secret}`)} # zizmor: ignore[secrets-outside-env]`;

/** More of its inputs may follow. */
export const CHECKOUT_STEP = `      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false`;

/** Where a workflow gets the action: a repository at a ref, or a folder of its own checkout. */
export type ActionSource = Readonly<{ uses: string; repository?: string | undefined; ref?: string | undefined }>;

/** Where `quorum init` puts a copy of the action when the user names none. */
export const ACTION_FOLDER = "./.github/actions/quorum";

/** Placeholders from help texts and older examples. Whoever registered such a name would get the workflow's keys. */
const PLACEHOLDER = /^(quorum-review|owner)\//i;

const USES = /^(?:(?<repository>\w[\w-]*\/[\w.-]+)@(?<ref>\w[\w./-]*)|\.(?:\/[\w.-]+)+)$/;

/** Gitea and Forgejo also take a repository by its whole address. */
export function parseUses(uses: string, takesAddress = false): ActionSource {
  const name = takesAddress ? uses.replace(/^https?:\/\/[\w.:-]+(\/[\w.-]+)*?\/(?=[\w.-]+\/[\w.-]+@)/, "") : uses;
  const match = USES.exec(name);
  if (match && !PLACEHOLDER.test(name)) return { uses, ...match.groups };
  throw new QuorumError(
    `\`--uses\` cannot be "${uses}".`,
    "Name your own copy of Quorum: `<owner>/<repo>@<commit>` on GitHub, or `./<folder>` in this repository.",
  );
}

export function quorumStep({ uses, ref }: ActionSource): string {
  const isMovable = ref !== undefined && !/^[0-9a-f]{40}$/.test(ref);
  return `      - uses: ${uses}${isMovable ? " # zizmor: ignore[unpinned-uses]" : ""}`;
}

export const FAIL_ON_STEP = "The job only comments. To have it fail on a finding, set `fail-on` in .quorum.yml.";

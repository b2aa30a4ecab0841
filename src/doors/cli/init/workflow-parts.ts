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

/** The name that the action is to have. */
export const UNPUBLISHED = "quorum-review/quorum@v0";

const USES = /^(?:(?<repository>\w[\w-]*\/[\w.-]+)@(?<ref>\w[\w./-]*)|\.(?:\/[\w.-]+)+)$/;

export function parseUses(uses: string): ActionSource {
  const match = USES.exec(uses);
  if (match) return { uses, ...match.groups };
  throw new QuorumError(
    `\`--uses\` cannot be "${uses}".`,
    "Write `OWNER/REPO@REF` for a copy of Quorum on GitHub, or `./FOLDER` for one in this repository.",
  );
}

export function quorumStep({ uses, ref }: ActionSource): string {
  const warning =
    "      # Not published yet: this cannot run until it names your own copy. See `quorum init --help`.\n";
  const isMovable = ref !== undefined && !/^[0-9a-f]{40}$/.test(ref);
  return `${uses === UNPUBLISHED ? warning : ""}      - uses: ${uses}${isMovable ? " # zizmor: ignore[unpinned-uses]" : ""}`;
}

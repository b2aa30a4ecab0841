export const expression = (text: string): string => `\${{ ${text} }}`;

// An environment would log a deployment for each review, and its branch rules cannot guard a pull request's run.
export const secretLine = (key: string, secret = key): string =>
  `          ${key}: ${expression(`secrets.${secret}`)} # zizmor: ignore[secrets-outside-env]`;

/** More of its inputs may follow. */
export const CHECKOUT_STEP = `      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false`;

export const ACTION = { repository: "quorum-review/quorum", tag: "v0" };

export const QUORUM_STEP = `      # The tag follows Quorum's releases. To hold it still, put a commit's SHA in its place.
      - uses: ${ACTION.repository}@${ACTION.tag} # zizmor: ignore[unpinned-uses]`;

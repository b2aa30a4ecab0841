import { digest } from "../../finding/identity/digest.ts";
import type { ChangedFile } from "../../git/change/changed-files.ts";

/** A hash of both sides of these files' change. */
export const versionDigest = (files: readonly ChangedFile[], ...more: readonly string[]): string =>
  digest(
    more,
    files.map(({ path, before, after }) => [path, before?.blob, after?.blob]),
  );

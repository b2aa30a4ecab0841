import { z } from "zod";

const line = z.int().min(1);
const place = { file: z.string().min(1), line, endLine: line.optional() };

const defect = z.strictObject({
  ...place,
  /** Other places where a reviewer may rightly report it, such as a broken caller. */
  alsoAt: z.array(z.strictObject(place)).default([]),
  title: z.string().default(""),
  description: z.string().min(1),
});

const isPlainPath = (path: string): boolean =>
  path.split("/").every((part) => /^[^\p{Cc}"\\]+$/u.test(part) && !/^(\.\.?|\.git)$/i.test(part));

const files = <Content extends z.ZodType>(content: Content) =>
  z.record(z.string(), content).refine((all) => Object.keys(all).every(isPlainPath), {
    error: "paths must be relative, with forward slashes and without `..`",
  });

const revision = z.string().regex(/^[^-\s]\S*$/, "must be a commit or a ref");
const common = { version: z.literal(1).optional(), id: z.string().min(1).optional(), defects: z.array(defect) };

export const INLINE_CASE = z.strictObject({
  ...common,
  message: z.string().default(""),
  before: files(z.string()).default({}),
  /** Only the files that change; null deletes one. */
  after: files(z.string().nullable()),
  /** Shows the defect. `quorum eval` neither runs it nor shows it to a reviewer. */
  test: files(z.string()).optional(),
});

export const REPOSITORY_CASE = z.strictObject({
  ...common,
  repository: z.string().min(1),
  base: revision,
  head: revision,
});

const aacrComment = z
  .object({ path: z.string(), note: z.string(), from_line: line, to_line: line })
  .transform(({ path, note, from_line: from, to_line: to }) => {
    // Some of its ranges run backwards.
    return {
      file: path,
      line: Math.min(from, to),
      endLine: Math.max(from, to),
      alsoAt: [],
      title: "",
      description: note,
    };
  });

const PULL_REQUEST = /^(https:\/\/github\.com\/([\w.-]+\/[\w.-]+))\/pull\/(\d+)\/?$/;

/** An entry of AACR-Bench's `positive_samples.json`. Its source commit is the base, and its target the head. */
export const AACR_CASE = z
  .object({
    githubPrUrl: z.string().regex(PULL_REQUEST, "must be the address of a pull request on github.com"),
    source_commit: revision,
    target_commit: revision,
    comments: z.array(aacrComment),
  })
  .transform((entry) => ({
    id: entry.githubPrUrl.replace(PULL_REQUEST, "$2#$3"),
    repository: entry.githubPrUrl.replace(PULL_REQUEST, "$1"),
    base: entry.source_commit,
    head: entry.target_commit,
    defects: entry.comments,
  }));

export type Defect = z.output<typeof defect>;
export type InlineCase = z.output<typeof INLINE_CASE>;
export type RepositoryCase = z.output<typeof REPOSITORY_CASE>;

/** One change and its known defects. A clean change has none. */
export type EvalCase = (InlineCase | RepositoryCase) & Readonly<{ id: string }>;

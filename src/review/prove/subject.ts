import type { Finding } from "../../finding/report.ts";
import type { Briefing } from "../gather/briefing/briefing.ts";
import type { ReviewRequest } from "../request.ts";
import type { Workspace } from "../workspace.ts";
import type { Language, Toolchain } from "./languages/language.ts";
import type { TestBench } from "./test-bench.ts";

/** One finding that is put to the test, and all that this takes. */
export type Subject = Readonly<{
  finding: Finding & Readonly<{ file: string }>;
  request: ReviewRequest;
  workspace: Workspace;
  briefing: Briefing;
  bench: TestBench;
  language: Language;
  toolchain: Toolchain;
  /** The project's tests of this code, the closest first. */
  neighbours: readonly string[];
}>;

import { resolve } from "node:path";
import { startGitea } from "./server.ts";

/** Starts one real Gitea for all tests, if QUORUM_TEST_GITEA names its program. */
export default async function startFirst() {
  const program = process.env.QUORUM_TEST_GITEA;
  if (!program) return () => console.log("Skipped the tests against Gitea: QUORUM_TEST_GITEA names no program.");
  const { url, tokens, stop } = await startGitea(resolve(program));
  process.env.QUORUM_TEST_GITEA_SERVER = JSON.stringify({ url, tokens });
  return stop;
}

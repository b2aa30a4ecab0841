import type { GitHub } from "../../hosts/github/client.ts";
import { GitHubError } from "../../hosts/github/github-error.ts";
import { findOwnLogin } from "../../hosts/github/own-account.ts";
import { accessChecker } from "../../hosts/github/write-access.ts";
import { type Conversation, type History, NO_HISTORY, readHistory } from "./memory/history.ts";
import { isFromFork, type Pull, readHead } from "./pull.ts";

/** How the pull request stands now. Without `conversation` nothing may be posted, and `silence` says why. */
export type Visit = Readonly<{
  history: History;
  conversation?: Conversation;
  silence?: string;
  isOutdated: boolean;
}>;

const join = async (github: GitHub, pull: Pull): Promise<Conversation> => ({
  github,
  number: pull.number,
  login: await findOwnLogin(github),
  author: pull.user?.login,
  isFromFork: isFromFork(pull),
  mayWrite: accessChecker(github),
});

export async function visit(github: GitHub, pull: Pull, earlier?: Visit): Promise<Visit> {
  const reading = readHead(github, pull);
  try {
    const conversation = earlier?.conversation ?? (await join(github, pull));
    const [history, head] = await Promise.all([readHistory(conversation), reading]);
    if (head === pull.head.sha) return { history, conversation, isOutdated: false };
    const silence = `Nothing was posted: the pull request has moved on from ${pull.head.sha.slice(0, 7)} to ${head.slice(0, 7)}.`;
    return { history, silence, isOutdated: true };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const advice = error.kind === "permission" ? error.nextStep.replace(": read", ": write") : error.nextStep;
    // Posting blind would repeat what was said before.
    const silence = `Nothing was posted, as the earlier comments cannot be read. ${error.problem} ${advice}`;
    return { history: earlier?.history ?? NO_HISTORY, silence, isOutdated: false };
  }
}

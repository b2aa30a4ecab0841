import type { Environment } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import { listOf } from "../../base/text/text.ts";
import type { ChangeChoice } from "../../git/change/choose-change.ts";
import type { ReviewRequest } from "../../review/request.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import { type Seating, seatReviewers } from "../../reviewers/seating.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { OPTIONS, type Settings } from "../../settings/options/table.ts";
import { withoutDotenvModels } from "../gate/gate-settings.ts";
import { withLocalRequest } from "./request.ts";
import { REVIEW_SETTINGS } from "./review.ts";

/** The library's settings, less those that are the user's alone and the backup, which may send the code elsewhere. */
export const AGENT_OPTIONS = OPTIONS.filter(
  ({ key, scope }) => REVIEW_SETTINGS.some((known) => known === key) && !scope && key !== "backupModel",
);

export type AgentReview = Readonly<{
  cwd: string;
  env: Environment;
  choice: ChangeChoice;
  /** Values of `AGENT_OPTIONS`. */
  given: Partial<Settings>;
  /** The agent's own vendor, which reviews only if no other may. */
  vendor: string | undefined;
}>;

/** The request for a review that a coding agent asks for. What it read may have steered it, so it cannot widen the user's choices. */
export function withAgentRequest<T>(review: AgentReview, use: (request: ReviewRequest) => Promise<T>): Promise<T> {
  const { reviewers = [], maxCost, ...given } = review.given;
  async function restrict(loaded: Configuration): Promise<{ config: Configuration; seating: Seating }> {
    if (loaded.settings.dryRun)
      throw new QuorumError("`dry-run` is set, so nothing is reviewed.", "Unset QUORUM_DRY_RUN.");
    const origins = new Map(loaded.origins);
    // The server runs outside the agent's sandbox, so it reads no more for the agent than for a repository's settings.
    for (const key of ["promptFile", "contextFile"] as const) {
      if (key in given) origins.set(key, { source: "the tool call", trust: "repository" });
    }
    const caps = [loaded.settings.maxCost, maxCost].filter((cap) => cap !== undefined);
    const settings = { ...loaded.settings, maxCost: caps.length > 0 ? Math.min(...caps) : undefined };
    const config = withoutDotenvModels({ ...loaded, origins, settings });
    if (reviewers.length === 0) return { config, seating: await seatReviewers(config, { avoidVendor: review.vendor }) };
    return { config, seating: narrowed(await seatReviewers(config), reviewers) };
  }
  return withLocalRequest({ ...review, given, restrict }, use);
}

function narrowed(seating: Seating, names: readonly string[]): Seating {
  const isNamed = (seat: Seat, name: string): boolean => [seat.name, seat.kind].includes(name);
  const refused = names.find((name) => name !== "checks" && !seating.seats.some((seat) => isNamed(seat, name)));
  if (refused !== undefined) {
    const allowed = [...seating.seats.map(({ name }) => name), "checks"].map((name) => `\`${name}\``);
    throw new QuorumError(
      `The user has not chosen \`${refused}\` as a reviewer.`,
      `Name ${listOf(allowed, "or")}, or nobody.`,
    );
  }
  const seats = seating.seats.filter((seat) => names.some((name) => isNamed(seat, name)));
  return { ...seating, seats, choseChecks: seats.length === 0 };
}

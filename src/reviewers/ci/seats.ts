import { join } from "node:path";
import { remember } from "../../base/collections.ts";
import { withScratchFolder } from "../../base/files/scratch-folder.ts";
import type { Log } from "../../base/log.ts";
import { listOf } from "../../base/text/text.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { AGENTS } from "../agents/agents.ts";
import { isAgentKind } from "../kinds.ts";
import type { Seat } from "../reviewer.ts";
import { type Seating, seatReviewers } from "../seating.ts";
import { findOrInstall, type Installed } from "./agents/install.ts";
import { type SignIn, signIn } from "./agents/sign-in.ts";
import { hasSubscription, vendorFor, vendorsOf } from "./agents/vendors.ts";
import { type Credentials, withoutCredentials } from "./credentials.ts";
import { howToEquip } from "./missing-key.ts";

type Review<T> = (panel: Pick<Seating, "seats" | "choseChecks"> & Readonly<{ config: Configuration }>) => Promise<T>;

/** Seats the reviewers under these settings and runs `review` with them. The report comes back without credentials. */
export type WithSeats = <T extends object>(
  config: Configuration,
  review: Review<T>,
) => Promise<Seating & Readonly<{ report: T }>>;

/** Each agent is installed and signed in once, when it is first seated. Its files go when `run` ends. */
export function withRunnerAgents<T>(
  credentials: Credentials,
  log: Log,
  run: (withSeats: WithSeats) => Promise<T>,
): Promise<T> {
  return withScratchFolder("agents", (folder) => {
    const programs = new Map<string, Promise<Installed>>();
    const signIns = new Map<string, SignIn>();
    const maskSignIns = (): void => {
      for (const { read } of signIns.values()) credentials.add(read());
    };

    async function install(seat: Seat, config: Configuration): Promise<Seat> {
      const vendor = vendorFor(seat, config.settings);
      const { kind } = seat;
      if (!isAgentKind(kind)) return seat;
      const start = (): Promise<Installed> => findOrInstall(kind, vendor?.program, config, join(folder, kind), log);
      const { program, env } = await remember(programs, kind, start);
      return { ...seat, program, sandbox: vendor?.sandbox, env: { ...seat.env, ...env } };
    }
    function signInSeat(seat: Seat, { cwd, settings }: Configuration): Seat {
      const vendor = vendorFor(seat, settings);
      if (vendor?.agent !== seat.kind) return seat;
      const session = remember(signIns, seat.kind, () => signIn(vendor, join(folder, `${seat.kind}-home`), cwd, log));
      return { ...seat, env: { ...seat.env, ...session.env } };
    }

    return run(async (config, review) => {
      const seating = await seatReviewers(config, { isOnRunner: true });
      const installed = await Promise.all(seating.seats.map((seat) => install(seat, config)));
      // Credentials reach the disk only after every installer has ended.
      const seats = installed.map((seat) => signInSeat(seat, config));
      const notices = [...seating.notices, ...seats.flatMap((seat) => howToEquip(seat, config)), ...config.notices];
      maskSignIns();
      const report = await review({ config: { ...config, notices }, seats, choseChecks: seating.choseChecks });
      // An agent may have refreshed its tokens.
      maskSignIns();
      return { ...seating, report: withoutCredentials(report, credentials) };
    });
  });
}

/** For a public repository. Call it once in a run. */
export function warnOfPublicSubscriptions({ settings }: Configuration, log: Log): void {
  const exposed = vendorsOf(settings).filter(hasSubscription);
  if (exposed.length === 0) return;
  log.warn(
    `This repository is public, and the workflow holds a subscription's credential for ${listOf(exposed.map(({ agent }) => AGENTS[agent].title))}. That opens a whole account: prefer an API key with a spending limit.`,
  );
}

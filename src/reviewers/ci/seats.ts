import { join } from "node:path";
import { type Environment, variable } from "../../base/environment.ts";
import { QuorumError } from "../../base/errors.ts";
import type { Log } from "../../base/log.ts";
import { withScratchFolder } from "../../base/scratch-folder.ts";
import { listOf } from "../../base/text.ts";
import type { Report } from "../../finding/report.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { readNamedFile } from "../../settings/named-file.ts";
import { PROVIDERS } from "../../settings/providers.ts";
import { AGENTS } from "../agents/agents.ts";
import { isAgentKind } from "../kinds.ts";
import type { Seat } from "../reviewer.ts";
import { type Seating, seatReviewers } from "../seating.ts";
import { findOrInstall, type Installed } from "./agents/install.ts";
import { type SignIn, signIn } from "./agents/sign-in.ts";
import { hasSubscription, type Vendor, vendorsOf } from "./agents/vendors.ts";
import { type Credentials, withoutCredentials } from "./credentials.ts";
import { howToEquip, howToSeatModel } from "./missing-key.ts";

/**
 * `skipped` names the vendors that the inputs left without a seat. Pass the report through `finish` before any of it
 * is shown: that adds the seating's notices and takes out credentials.
 */
type Use<T> = (seats: Seat[], skipped: string[], finish: (report: Report) => Report) => Promise<T>;

/** Seats the reviewers for one review, under that review's settings. */
export type WithSeats = <T>(config: Configuration, use: Use<T>) => Promise<T>;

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

    async function start(seat: Seat, vendor: Vendor | undefined, config: Configuration): Promise<Seat> {
      const { kind } = seat;
      if (!isAgentKind(kind)) return seat;
      if (!programs.has(kind))
        programs.set(kind, findOrInstall(kind, vendor?.program, config, join(folder, kind), log));
      const { program, env } = (await programs.get(kind)) ?? {};
      return { ...seat, program, sandbox: vendor?.sandbox, env: { ...seat.env, ...env } };
    }
    function admit(seat: Seat, vendor: Vendor | undefined, { cwd }: Configuration): Seat {
      if (vendor?.agent !== seat.kind) return seat;
      const session = signIns.get(seat.kind) ?? signIn(vendor, join(folder, `${seat.kind}-home`), cwd, log);
      signIns.set(seat.kind, session);
      return { ...seat, env: { ...seat.env, ...session.env } };
    }

    return run(async (config, use) => {
      const vendors = vendorsOf(config.settings);
      const { seats, skipped, notices, choseChecks } = await chooseSeats(config, vendors);
      const vendorFor = ({ kind }: Seat): Vendor | undefined => vendors.find((v) => kind === v.api || kind === v.agent);
      const started = await Promise.all(
        seats.map(async (seat) => start(await tailor(seat, vendorFor(seat), config, notices), vendorFor(seat), config)),
      );
      // Credentials reach the disk only after every installer has ended.
      const ready = started.map((seat) => admit(seat, vendorFor(seat), config));
      notices.push(...ready.flatMap((seat) => howToEquip(seat, config)));
      maskSignIns();
      return use(ready, skipped, (report) => {
        maskSignIns();
        const seated = { ...report, ...(choseChecks && { choseChecks }), notices: [...notices, ...report.notices] };
        return withoutCredentials(seated, credentials);
      });
    });
  });
}

const keyOf = ({ api, apiKey }: Vendor): Environment =>
  apiKey ? Object.fromEntries(PROVIDERS[api].keyVariables.map((name) => [name, apiKey])) : {};

/** The kind of reviewer that takes the vendor's seat, if any does. */
function kindFor(vendor: Vendor, env: Environment): string | undefined {
  if (vendor.auth === "cli" || (vendor.auth === "auto" && hasSubscription(vendor))) return vendor.agent;
  const hasKeyInEnv = vendor.auth === "api" && PROVIDERS[vendor.api].keyVariables.some((name) => variable(env, name));
  return vendor.apiKey || hasKeyInEnv ? vendor.api : undefined;
}

const CHECKS_BY_CHOICE =
  "This repository's settings ask for the built-in checks. To add a model, name it with the input `reviewers`.";

async function chooseSeats(config: Configuration, vendors: Vendor[]): Promise<Seating & { skipped: string[] }> {
  if (config.settings.reviewers.length > 0) return { ...(await seatReviewers(config)), skipped: [] };
  const seated = vendors.flatMap((vendor) => {
    const kind = kindFor(vendor, config.env);
    return kind ? [{ name: vendor.name, kind }] : [];
  });
  const skipped = vendors.map(({ name }) => name).filter((name) => !seated.some((seat) => seat.name === name));
  if (seated.length === 0) {
    const seating = await seatReviewers(config);
    if (seating.seats.length > 0) return { ...seating, skipped: [] };
    // The seating's own advice is for a terminal.
    return seating.choseChecks
      ? { ...seating, notices: [CHECKS_BY_CHOICE], skipped: [] }
      : { seats: [], notices: [howToSeatModel(config)], skipped };
  }
  const settings = { ...config.settings, reviewers: seated.map(({ kind }) => kind) };
  const { seats, notices } = await seatReviewers({ ...config, settings, repositoryReviewers: [] });
  return { seats: seats.map((seat, index) => ({ ...seat, ...seated[index] })), notices, skipped };
}

/** Whether these settings ask for the built-in checks alone. It installs no agent. */
export const choosesChecks = async (config: Configuration): Promise<boolean> =>
  (await chooseSeats(config, vendorsOf(config.settings))).choseChecks ?? false;

/** Gives the seat its vendor's key, model and notes. */
async function tailor(seat: Seat, vendor: Vendor | undefined, config: Configuration, notices: string[]): Promise<Seat> {
  if (!vendor) return seat;
  const path = config.settings[vendor.notesKey];
  const file = path ? await readNamedFile(config, vendor.notesKey, path).catch(asNotice) : {};
  if (file.notice) notices.push(file.notice);
  return { ...seat, model: seat.model ?? vendor.model, notes: file.text, env: { ...seat.env, ...keyOf(vendor) } };
}

/** A workflow that many repositories share names files that not all of them have. */
function asNotice(error: unknown): { text?: undefined; notice: string } {
  if (error instanceof QuorumError) return { notice: error.message };
  throw error;
}

/** For a public repository. Call it once in a run. */
export function warnOfPublicSubscriptions({ settings }: Configuration, log: Log): void {
  const exposed = vendorsOf(settings).filter(hasSubscription);
  if (exposed.length === 0) return;
  log.warn(
    `This repository is public, and the workflow holds a subscription's credential for ${listOf(exposed.map(({ agent }) => AGENTS[agent].title))}. That opens a whole account: prefer an API key with a spending limit.`,
  );
}

import { uniqueBy } from "../base/collections.ts";
import { variable } from "../base/environment.ts";
import { messageOf, QuorumError } from "../base/errors.ts";
import { listOf } from "../base/text/text.ts";
import type { Configuration } from "../settings/load-settings.ts";
import { requireOption } from "../settings/options/table.ts";
import { PROVIDERS } from "../settings/providers.ts";
import { OFFERED_IN_DOTENV } from "../settings/replaced-tools/code-sage.ts";
import { userSettingsPath, writeSetting } from "../settings/settings-file.ts";
import { AGENTS } from "./agents/agents.ts";
import { amendSeating } from "./amend-seating.ts";
import { howToSeatModel } from "./ci/missing-key.ts";
import { type Found, findAgents, findKeys } from "./find-reviewers.ts";
import { isAgentKind, isApiKind, needsModel, parseSeat, vendorOf } from "./kinds.ts";
import type { Seat } from "./reviewer.ts";

export type SeatingOptions = Readonly<{
  /** Asks whether these may get the code. Undefined is no answer, which is not remembered. */
  confirm?: ((proposal: readonly Found[]) => Promise<boolean | undefined>) | undefined;
  /** The vendor whose agent wrote the code, in any letter case. It reviews only if no other may. */
  avoidVendor?: string | undefined;
  /** In a CI job, where the action's inputs seat reviewers too. */
  isOnRunner?: boolean;
}>;

export type Seating = Readonly<{
  seats: Seat[];
  notices: string[];
  /** No model is seated because none was wanted, and not because none was found. */
  choseChecks: boolean;
  /** On a runner, the vendors that were left without a seat for want of a credential. */
  unseated: string[];
}>;

const PANEL_SIZE = 3;

const usableAgents = async (config: Configuration): Promise<Found[]> =>
  (await findAgents(config)).filter(({ problem }) => !problem);

const quoted = (seats: readonly Seat[]): string => listOf(seats.map(({ name }) => `\`${name}\``));

/** `openai` and its default model by name are one reviewer, which must not agree with itself. */
export function modelOf({ kind, model }: Seat, { env }: Configuration): string | undefined {
  if (model || !isApiKind(kind)) return model;
  const { modelVariable, defaultModel } = PROVIDERS[kind];
  return (modelVariable && variable(env, modelVariable)) ?? defaultModel;
}

const isChecksAlone = (seats: readonly Seat[]): boolean =>
  seats.length > 0 && seats.every(({ kind }) => kind === "checks");

/** Decides who gets the code. It starts no program and opens no connection. */
export async function seatReviewers(loaded: Configuration, options: SeatingOptions = {}): Promise<Seating> {
  const { isOnRunner = false } = options;
  const notices: string[] = [];
  const { config, unseated = [], adjust = (seat) => seat } = amendSeating(loaded, isOnRunner, notices);
  const { seats, choseChecks, notices: advice } = await chooseSeats(config, options);
  const isNamed = config.settings.reviewers.length > 0;
  const isRunnerEmpty = isOnRunner && !isNamed && seats.length === 0;
  notices.push(...(isRunnerEmpty ? [howToSeatModel(config, choseChecks)] : advice));
  const lacksCredentials = isNamed || (isRunnerEmpty && !choseChecks);
  return {
    seats: await Promise.all(seats.map(adjust)),
    notices,
    choseChecks,
    unseated: lacksCredentials ? unseated : [],
  };
}

async function chooseSeats(config: Configuration, options: SeatingOptions): Promise<Omit<Seating, "unseated">> {
  const notices: string[] = [];
  const named = config.settings.reviewers.map(parseSeat);
  const chosen = named.length > 0 ? named : await askUser(config, options, notices);
  const keys = findKeys(config).filter(({ isOffered }) => isOffered);
  const allowed = chosen ?? keys.map(({ seat }) => seat);
  const wished = config.origins.get("reviewers")?.trust === "run" ? [] : narrow(allowed, config, notices);

  const listed = wished.length > 0 ? wished : chosen;
  const candidates = (listed ?? allowed.filter((seat) => !needsModel(seat))).filter(({ kind }) => kind !== "checks");
  const others = candidates.filter((seat) => vendorOf(seat).toLowerCase() !== options.avoidVendor?.toLowerCase());
  const preferred = others.length > 0 ? others : candidates;
  const seats = listed
    ? uniqueBy(preferred, (seat) => `${seat.kind}:${modelOf(seat, config)}`)
    : uniqueBy(preferred, vendorOf).slice(0, PANEL_SIZE);
  if (seats.length === 0 && !listed) notices.push(await howToAddModel(config));
  if (isChecksAlone(named) && config.origins.get("reviewers")?.trust === "user") {
    notices.push(
      "Your saved settings ask for the built-in checks alone. To add a model, run `quorum config unset reviewers`.",
    );
  }

  const backups = backupsFor(allowed, config, notices);
  // All of the repository's wishes count here, also those that were refused for want of a key.
  const choseChecks =
    isChecksAlone(chosen ?? []) || (wished.length > 0 && isChecksAlone(config.repositoryReviewers.map(parseSeat)));
  return { seats: seats.map((seat) => equip(seat, backups, config)), notices, choseChecks };
}

/** The user's answer to a proposal, remembered. Undefined if there is nobody to ask or nothing to propose. */
async function askUser(
  config: Configuration,
  { confirm }: SeatingOptions,
  notices: string[],
): Promise<Seat[] | undefined> {
  if (!confirm) return undefined;
  const keys = findKeys(config).filter(({ seat }) => !needsModel(seat));
  const found = [...keys.filter((key) => key.isOffered), ...(await usableAgents(config)), ...keys];
  const proposal = uniqueBy(found, ({ seat }) => vendorOf(seat)).slice(0, PANEL_SIZE);
  if (proposal.length === 0) return undefined;

  const answer = await confirm(proposal);
  if (answer === undefined) return [];
  const seats = answer ? proposal.map(({ seat }) => seat) : [parseSeat("checks")];
  const path = userSettingsPath(config.env);
  if (!path) return seats;
  try {
    await writeSetting(
      path,
      requireOption("reviewers"),
      seats.map(({ name }) => name),
    );
    notices.push(`Saved your answer in ${path}. To be asked again, run \`quorum config unset reviewers\`.`);
  } catch (error) {
    notices.push(`Your answer holds for this run alone. ${messageOf(error)}`);
  }
  return seats;
}

/** Those of the repository's reviewers that send the code nowhere new. */
function narrow(allowed: readonly Seat[], config: Configuration, notices: string[]): Seat[] {
  const isLocal = config.door === "terminal" || config.door === "gate";
  const way = isLocal ? "--reviewer or in your own settings" : "the input `reviewers`";
  const wishes = config.repositoryReviewers.map(parseSeat).map((wish) => ({ wish, seats: grant(wish, allowed) }));
  const refused = wishes.filter(({ seats }) => seats.length === 0).map(({ wish }) => wish);
  if (refused.length > 0) {
    notices.push(
      `Left out ${quoted(refused)}: this repository's files cannot add a reviewer to your own choice. Name it with ${way}.`,
    );
  }
  const granted = wishes.flatMap(({ seats }) => seats);
  if (isChecksAlone(granted)) {
    notices.push(`This repository's settings ask for the built-in checks alone. Add a model with ${way}.`);
  }
  return granted;
}

function grant(wish: Seat, allowed: readonly Seat[]): Seat[] {
  if (wish.kind === "checks") return [wish];
  const sameKind = allowed.filter(({ kind }) => kind === wish.kind);
  if (!wish.model) return sameKind;
  return sameKind.some((seat) => goesNowhereNew(wish, seat)) ? [wish] : [];
}

/**
 * Where a kind has no default model, the model's name also says where the code goes: to Ollama's cloud, to another
 * continent on Bedrock or Azure, or to another company behind a gateway.
 */
function goesNowhereNew(wish: Seat, own: Seat): boolean {
  const namesPlace = own.model !== undefined && needsModel({ ...own, model: undefined });
  return namesPlace ? wish.model === own.model : vendorOf(wish) === vendorOf(own);
}

/** A backup that the repository names is held to the same rule as its reviewers. */
function backupsFor(allowed: readonly Seat[], config: Configuration, notices: string[]): Seat[] {
  const backups = config.settings.backupModel.map(parseBackup);
  if (config.origins.get("backupModel")?.trust !== "repository") return backups;
  const refused = backups.filter(
    (backup) => allowed.some(({ kind }) => kind === backup.kind) && grant(backup, allowed).length === 0,
  );
  if (refused.length > 0) {
    notices.push(
      `Left out the backup ${quoted(refused)}: this repository's files cannot send your code to a new place. Name it in QUORUM_BACKUP_MODEL.`,
    );
  }
  return backups.filter((backup) => !refused.includes(backup));
}

function parseBackup(entry: string): Seat {
  const backup = entry.includes(":") ? parseSeat(entry) : undefined;
  if (backup?.model) return backup;
  throw new QuorumError(
    `\`backup-model\` cannot be "${entry}".`,
    `Write \`kind:model\`, as in \`gemini:${PROVIDERS.gemini.defaultBackupModel}\`.`,
  );
}

function equip(seat: Seat, backups: readonly Seat[], { fromDotenv }: Configuration): Seat {
  const backup = backups.find((backup) => backup.kind === seat.kind && vendorOf(backup) === vendorOf(seat));
  const equipped = backup ? { ...seat, backupModel: backup.model } : seat;
  // An agent would spend the application's key in place of the user's subscription.
  const hidden = [...fromDotenv].filter((name) => name !== OFFERED_IN_DOTENV);
  if (isApiKind(seat.kind) || hidden.length === 0) return equipped;
  return { ...equipped, env: Object.fromEntries(hidden.map((name) => [name, undefined])) };
}

async function howToAddModel(config: Configuration): Promise<string> {
  const found = [...(await usableAgents(config)), ...findKeys(config)];
  const names = found.map(({ seat }) => (needsModel(seat) ? `${seat.kind}:MODEL` : seat.kind));
  const described = found.map(({ seat, evidence }) => (isAgentKind(seat.kind) ? AGENTS[seat.kind].title : evidence));
  const advice =
    found.length > 0
      ? `Found ${listOf(described)}: pass \`--reviewer ${names[0]}\`, or keep a choice with \`quorum config set reviewers ${names.join(",")}\`.`
      : "To add one, set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, or pass `--reviewer ollama:MODEL`. `quorum doctor` shows every way.";
  return `No model reads the change: only the built-in checks run. ${advice}`;
}

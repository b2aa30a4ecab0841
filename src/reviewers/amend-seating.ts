// Beside `reviewers`, the settings in settings/replaced-tools/ also name reviewers. They take effect here alone.
import { unique } from "../base/collections.ts";
import { type Environment, variable } from "../base/environment.ts";
import { QuorumError } from "../base/errors.ts";
import type { Configuration } from "../settings/load-settings.ts";
import { readNamedFile } from "../settings/named-file.ts";
import { PROVIDERS } from "../settings/providers.ts";
import { userSettingsPath } from "../settings/settings-file.ts";
import { hasSubscription, type Vendor, vendorFor, vendorsOf } from "./ci/agents/vendors.ts";
import { findKeys } from "./find-reviewers.ts";
import { parseSeat } from "./kinds.ts";
import type { Seat } from "./reviewer.ts";

type Amendment = Readonly<{
  /** Its `reviewers` now include those that the other settings name. */
  config: Configuration;
  /** The vendors for which the action's inputs hold no credential. */
  unseated?: string[];
  /** Gives a chosen seat the model, key or notes that those settings hold for it. */
  adjust?: (seat: Seat) => Seat | Promise<Seat>;
}>;

export function amendSeating(loaded: Configuration, isOnRunner: boolean, notices: string[]): Amendment {
  if (loaded.door === "gate") return byAdapter(loaded);
  const config = loaded.door === "pull-request" ? byProvider(loaded, notices) : loaded;
  return isOnRunner ? byVendorInputs(config, notices) : { config };
}

const withReviewers = (config: Configuration, reviewers: string[]): Configuration => ({
  ...config,
  settings: { ...config.settings, reviewers },
});

/** claude-code-reviewer's `adapter` wins over `reviewers`, unless that comes from a stronger source. */
function byAdapter(config: Configuration): Amendment {
  const { adapter, geminiModel, codexModel, codexSandbox } = config.settings;
  const strength = (key: "adapter" | "reviewers"): number => {
    const origin = config.origins.get(key);
    if (!origin) return 0;
    return origin.trust === "run" ? 3 : 1 + Number(origin.source === userSettingsPath(config.env));
  };
  const isChosen = adapter && strength("adapter") >= strength("reviewers");
  return {
    config: isChosen ? withReviewers(config, [adapter === "gemini" ? "gemini-cli" : adapter]) : config,
    adjust(seat) {
      if (seat.kind === "gemini-cli") return { ...seat, model: seat.model ?? geminiModel };
      return seat.kind === "codex" ? { ...seat, model: seat.model ?? codexModel, sandbox: codexSandbox } : seat;
    },
  };
}

/** Ante's `provider` and `model` name one reviewer. */
function byProvider(config: Configuration, notices: string[]): Configuration {
  const { origins } = config;
  const { provider, model, reviewers } = config.settings;
  const kind = provider ?? (model && onlyKind(config, model));
  if (model && !kind) {
    notices.push(
      "Ignored `model`: it is not clear whose it is. Set `provider` too, or write `kind:model` in `reviewers`.",
    );
  }
  if (!kind) return config;
  const others =
    origins.get("reviewers")?.trust === "run" ? reviewers.filter((name) => name.toLowerCase() !== kind) : [];
  const origin = origins.get(provider ? "provider" : "model");
  return {
    ...withReviewers(config, unique([model ? `${kind}:${model}` : kind, ...others])),
    origins: origin ? new Map([...origins, ["reviewers", origin]]) : origins,
  };
}

/** The one kind of reviewer that a `model` without a `provider` can belong to. */
function onlyKind(config: Configuration, model: string): string | undefined {
  const [seat, another] = config.settings.reviewers.map(parseSeat);
  if (seat) return seat.model || another ? undefined : seat.kind;
  const byKey = unique([
    ...vendorsOf(config.settings).flatMap(({ api, apiKey }) => (apiKey ? api : [])),
    ...findKeys(config).flatMap(({ seat, isOffered }) => (isOffered ? seat.kind : [])),
  ]);
  // OpenRouter was Ante's default, and its models are named `vendor/model`.
  if (model.includes("/") && byKey.includes("openrouter")) return "openrouter";
  return byKey.length === 1 ? byKey[0] : undefined;
}

/** AI Commit Review's inputs seat each vendor that has a credential, unless `reviewers` names the panel. */
function byVendorInputs(config: Configuration, notices: string[]): Amendment {
  const vendors = config.settings.reviewers.length > 0 ? [] : vendorsOf(config.settings);
  const kinds = vendors.flatMap((vendor) => kindFor(vendor, config.env) ?? []);
  const asNotice = (error: unknown): { text?: undefined; notice: string } => {
    // A workflow that many repositories share names files that not all of them have.
    if (error instanceof QuorumError) return { notice: error.message };
    throw error;
  };
  return {
    config: kinds.length > 0 ? { ...withReviewers(config, kinds), repositoryReviewers: [] } : config,
    unseated: vendors.filter((vendor) => !kindFor(vendor, config.env)).map(({ name }) => name),
    async adjust(seat) {
      const vendor = vendorFor(seat, config.settings);
      if (!vendor) return seat;
      const { name, model, api, apiKey, notesKey } = vendor;
      const path = config.settings[notesKey];
      const notes = path ? await readNamedFile(config, notesKey, path).catch(asNotice) : {};
      if (notes.notice) notices.push(notes.notice);
      const keys = apiKey ? PROVIDERS[api].keyVariables.map((variable) => [variable, apiKey]) : [];
      return {
        ...seat,
        name: kinds.length > 0 ? name : seat.name,
        model: seat.model ?? model,
        notes: notes.text,
        env: { ...seat.env, ...Object.fromEntries(keys) },
      };
    },
  };
}

/** The kind of reviewer that takes the vendor's seat, if any does. */
function kindFor(vendor: Vendor, env: Environment): string | undefined {
  if (vendor.auth === "cli" || (vendor.auth === "auto" && hasSubscription(vendor))) return vendor.agent;
  const hasKeyInEnv = vendor.auth === "api" && PROVIDERS[vendor.api].keyVariables.some((name) => variable(env, name));
  return vendor.apiKey || hasKeyInEnv ? vendor.api : undefined;
}

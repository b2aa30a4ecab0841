import { unique } from "../../base/collections.ts";
import { findKeys } from "../../reviewers/find-reviewers.ts";
import { parseSeat } from "../../reviewers/kinds.ts";
import type { Configuration } from "../../settings/load-settings.ts";

/** Turns `provider` and `model` into the reviewer that they name. */
export function applyProvider(config: Configuration): Configuration {
  const { settings, origins } = config;
  const { provider, model, reviewers } = settings;
  const kind = provider ?? (model && onlyKind(config, model));
  if (!kind) {
    const notice =
      "Ignored `model`: it is not clear whose it is. Set `provider` too, or write `kind:model` in `reviewers`.";
    return model ? { ...config, notices: [...config.notices, notice] } : config;
  }
  const others =
    origins.get("reviewers")?.trust === "run" ? reviewers.filter((name) => name.toLowerCase() !== kind) : [];
  const origin = origins.get(provider ? "provider" : "model");
  return {
    ...config,
    settings: { ...settings, reviewers: unique([model ? `${kind}:${model}` : kind, ...others]) },
    origins: origin ? new Map([...origins, ["reviewers", origin]]) : origins,
  };
}

function onlyKind(config: Configuration, model: string): string | undefined {
  const { reviewers, anthropicApiKey, openaiApiKey, geminiApiKey } = config.settings;
  const byInput = Object.entries({ anthropic: anthropicApiKey, openai: openaiApiKey, gemini: geminiApiKey });
  const byKey = [
    ...byInput.flatMap(([kind, key]) => (key ? kind : [])),
    ...findKeys(config).flatMap(({ seat, isOffered }) => (isOffered ? seat.kind : [])),
  ];
  if (reviewers.length > 0) {
    const [seat, another] = reviewers.map(parseSeat);
    return seat?.model || another ? undefined : seat?.kind;
  }
  // OpenRouter was Ante's default, and its models are named `vendor/model`.
  if (model.includes("/") && byKey.includes("openrouter")) return "openrouter";
  return unique(byKey).length === 1 ? byKey[0] : undefined;
}

import { listOf } from "../../base/text/text.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { API_KINDS, lacksKey, PROVIDERS } from "../../settings/providers.ts";
import { findKeys } from "../find-reviewers.ts";
import { isApiKind, needsModel } from "../kinds.ts";
import type { Seat } from "../reviewer.ts";

const USUAL_KEY = "ANTHROPIC_API_KEY";
const WHERE = "under Settings > Secrets and variables > Actions";

/** A workflow's line for a secret that does not exist leaves its variable empty. */
const hasLine = (name: string, { env }: Configuration): boolean => env[name] !== undefined;

/** There a job gets the project's variables by itself, and has no inputs. */
const isOnGitLab = ({ env }: Configuration): boolean => Boolean(env.GITLAB_CI);

function howToAddKey(names: readonly string[], config: Configuration): string {
  if (isOnGitLab(config))
    return `Add the variable \`${names[0] ?? USUAL_KEY}\` under Settings > CI/CD > Variables, masked and not protected.`;
  const awaited = names.filter((name) => hasLine(name, config));
  const name = names[0] ?? USUAL_KEY;
  const quoted = awaited.map((name) => `\`${name}\``);
  const advice =
    awaited.length > 0
      ? `The workflow passes ${listOf(quoted, "or")} with no value: add that repository secret ${WHERE}.`
      : `Add the repository secret \`${name}\` ${WHERE}, and the line \`${name}: \${{ secrets.${name} }}\` under \`env:\` in Quorum's step.`;
  return config.door === "pull-request" ? `${advice} A run for a fork or for Dependabot gets no such secret.` : advice;
}

/** What to change in the repository and its workflow when nobody was seated. */
export function howToSeatModel(config: Configuration, choseChecks: boolean): string {
  const setting = isOnGitLab(config) ? "`--reviewer`" : "the input `reviewers`";
  if (choseChecks)
    return `This repository's settings ask for the built-in checks. To add a model, name it with ${setting}.`;
  const lacksModel = findKeys(config).find(({ seat }) => needsModel(seat));
  const keys = API_KINDS.flatMap((kind) => PROVIDERS[kind].keyVariables);
  const naming = (model: string): string =>
    isOnGitLab(config)
      ? `\`--reviewer ${model}\``
      : `the line \`reviewers: ${model}\` under \`with:\` in Quorum's step`;
  const advice = lacksModel
    ? `Name the model with ${naming(`${lacksModel.seat.kind}:MODEL`)}.`
    : howToAddKey([USUAL_KEY, ...keys.filter((name) => name !== USUAL_KEY)], config);
  return `No model reads the change: only the built-in checks run. ${advice}`;
}

/** The same for a reviewer that was named, if it lacks its key. */
export function howToEquip({ kind, name, env }: Seat, config: Configuration): string[] {
  if (!isApiKind(kind) || !lacksKey(kind, { ...config.env, ...env })) return [];
  return [`\`${name}\` has no key. ${howToAddKey(PROVIDERS[kind].keyVariables, config)}`];
}

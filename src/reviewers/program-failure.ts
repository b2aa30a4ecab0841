import { stripVTControlCharacters } from "node:util";
import type { Environment } from "../base/environment.ts";
import { collapseSpaces, shorten } from "../base/text/text.ts";
import { secretsOfEndpoints } from "../settings/endpoint-secrets.ts";
import { type Failure, MAX_REPLY_BYTES } from "./reviewer.ts";
import type { ProgramResult } from "./run-program.ts";

export const TOO_LARGE = `wrote more than the limit of ${MAX_REPLY_BYTES / 1e6} MB for a reply.`;

/** Why a program did not run to its end, if it did not. */
export function unfinished(result: ProgramResult, title: string, howToInstall: string): Failure | undefined {
  switch (result.ending) {
    case "exited":
      return undefined;
    case "missing":
      return { kind: "fatal", reason: `${title} was not found. ${howToInstall}` };
    case "not-started":
      return { kind: "fatal", reason: `${title} could not be started (${result.stderr}). ${howToInstall}` };
    case "aborted":
      return { kind: "call", reason: `${title} was stopped before it answered. Raise --timeout if it needs longer.` };
    case "too-much-output":
      return { kind: "call", reason: `${title} ${TOO_LARGE}` };
  }
}

/** A program's own complaint as one short line, without stack frames or the credentials that it was given. */
export function complaintOf(text: string, env: Environment): string {
  const credentials = Object.entries(env)
    .filter(([name]) => /KEY|TOKEN|SECRET|PASSWORD|AUTH/i.test(name))
    // A credential in JSON form holds several tokens.
    .flatMap(([, value = ""]) => (value.startsWith("{") ? (value.match(/[^"]{20,}/g) ?? []) : [value.trim()]))
    .concat(secretsOfEndpoints(env))
    .filter((value) => value.length >= 8);
  const lines = credentials
    .reduce((masked, value) => masked.replaceAll(value, "[hidden]"), stripVTControlCharacters(text))
    .split("\n")
    .filter((line) => line.trim() && !/^\s+at |^Node\.js v/.test(line));
  const complaint = shorten(collapseSpaces(lines.slice(-4).join(" ")), 400);
  return /[^.!?…]$/.test(complaint) ? `${complaint}.` : complaint;
}

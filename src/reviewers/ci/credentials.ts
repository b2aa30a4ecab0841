import type { Log } from "../../base/log.ts";
import type { Report } from "../../finding/report.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { OPTIONS } from "../../settings/options/table.ts";

/** The credentials of one run. The runner masks them in its log; `hide` is for whatever else we write. */
export type Credentials = Readonly<{ add: (credential: string) => void; hide: (text: string) => string }>;

/** Masking anything shorter would blot out ordinary words. */
const SHORTEST_TOKEN = 8;
const TOKEN_NAME = /token|key|secret|password/i;
const LOOKS_RANDOM = /^[\w.~+/=-]{24,}$/;

/** The runner masks a secret only as a whole or line by line, and an agent prints one token at a time. */
function tokensIn(credential: string): string[] {
  const fields = [...credential.matchAll(/"([^"\\]*)"\s*:\s*"((?:[^"\\]|\\.)*)"/g)]
    .filter(([, name = "", value = ""]) => TOKEN_NAME.test(name) || LOOKS_RANDOM.test(value))
    .flatMap(([, , value = ""]) => [value, value.replaceAll("\\/", "/")]);
  const whole = credential.includes("\n") ? [] : [credential];
  return [...whole, ...fields].filter((token) => token.length >= SHORTEST_TOKEN);
}

/** Masks every credential among the settings, whether or not it comes to be used. */
export function guardCredentials({ settings }: Pick<Configuration, "settings">, log: Log): Credentials {
  const known = new Set<string>();
  function add(credential: string): void {
    for (const token of tokensIn(credential.trim()).filter((token) => !known.has(token))) {
      known.add(token);
      log.mask(token);
    }
  }
  for (const { key } of OPTIONS.filter((option) => option.secret)) add(String(settings[key] ?? ""));
  const hide = (text: string): string =>
    [...known].sort((a, b) => b.length - a.length).reduce((rest, token) => rest.replaceAll(token, "***"), text);
  return { add, hide };
}

/** An agent can quote its own sign-in, in an error or in a finding. A fix that holds one is no fix. */
export function withoutCredentials<T extends object>(
  report: T & Partial<Pick<Report, "findings">>,
  { hide }: Credentials,
): T {
  const findings = report.findings?.map((finding) =>
    finding.fix && hide(finding.fix) !== finding.fix ? { ...finding, fix: null } : finding,
  );
  return JSON.parse(JSON.stringify({ ...report, findings }), (_, value) =>
    typeof value === "string" ? hide(value) : value,
  );
}

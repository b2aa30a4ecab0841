import { quoteWord } from "./quote-word.ts";
import { UNKNOWN } from "./shell-state.ts";

type Translation = { command: string; doubt?: string | undefined };

/** Cmdlets and their aliases, by the bash command that has the same effect on a commit. */
const CMDLETS: readonly (readonly [RegExp, string])[] = [
  [/^(set-location|sl|cd|chdir)$/i, "cd"],
  // It joins its list of arguments into one command line.
  [/^(start-process|saps|start)$/i, "eval"],
  [/^push-location$/i, "pushd"],
  [/^pop-location$/i, "popd"],
  [/^(write-(host|output|warning|error|verbose)|echo)$/i, "ls"],
  [/^((get|test|select|measure|format)-\w+|out-(null|string|host)|dir|gci|gc|sls|findstr)$/i, "ls"],
];

/** Tried in this order at each place. The last one takes any character that is left. */
const TOKENS = new RegExp(
  Object.entries({
    blank: /[ \t]+|`\r?\n|<#[\s\S]*?#>|(?<![^\s;])#[^\n]*|(?<!\S)[\d*]?>(?:&1| *\$null\b)/,
    // Windows PowerShell has no `&&`, and agents write this in its place.
    ifSucceeded: /[;\n]\s*if\s*\(\s*(?:\$\?|\$LASTEXITCODE\s+-eq\s+0)\s*\)\s*\{/,
    operator: /(?:&&|\|\|?)\s*|[;\r\n]/,
    redirect: /[\d*]?>>?/,
    variable: /\$env:\w+\s*=\s*(?=['"])/,
    rawHere: /@'\r?\n[\s\S]*?\n'@/,
    here: /@"\r?\n[\s\S]*?\n"@/,
    raw: /['‘’](?:[^'‘’]|['‘’]{2})*['‘’]/,
    quoted: /["“”](?:`[\s\S]|[^"“”`]|["“”]{2})*["“”]/,
    open: /[$@]?[({]/,
    close: /[)}]/,
    call: /&/,
    unknown: /[$@][\w:?]+|,|(?<!\S)~|--%/,
    bare: /(?:`[^\r\n]|[^\s;&|(){}>$`'"‘’“”,])+/,
    other: /[\s\S]/,
  })
    .map(([name, { source }]) => `(?<${name}>${source})`)
    .join("|"),
  "gi",
);

const withinHereString = (text: string): string => text.replace(/^@.\r?\n|\r?\n.@$/g, "");

/** Text in double quotes. The commands in its `$(…)` run, so they are kept. */
function expanding(text: string): string {
  const value = text.replace(/`([\s\S])|"(")|\$[\s\S]*/g, (_, escaped, quote) =>
    escaped ? escaped.replace(/^[nrt]$/, "\n") : (quote ?? UNKNOWN),
  );
  const inner = [...text.matchAll(/(?<!`)\$\((.*)\)/g)].map(([, script = ""]) => fromPowerShell(script).command);
  return quoteWord(value) + inner.map((script) => `"$( ${script}\n)"`).join("");
}

function bareWord(text: string, isName: boolean): string {
  const cmdlet = isName ? CMDLETS.find(([names]) => names.test(text)) : undefined;
  // Always in quotes, so that no word is a keyword or an assignment to bash.
  return cmdlet?.[1] ?? `''${quoteWord(text.replace(/`(.)/g, "$1"))}`;
}

/**
 * A PowerShell command as bash. Programs with their words, quotes, here-strings, pipes and chains are translated
 * exactly. Of anything else, such as a loop, only the commands inside are kept, and `doubt` says so.
 */
export function fromPowerShell(script: string): Translation {
  const result: Translation = { command: "" };
  const closers: string[] = [];
  let isAtName = true;

  function translate(kind: string, text: string): string {
    switch (kind) {
      case "blank":
        return " ";
      case "ifSucceeded":
        closers.push("\n}");
        return " && { ";
      case "operator":
        return /^[;\r\n]/.test(text) ? "\n" : ` ${text.trim()} `;
      case "redirect":
        return " >> ";
      case "variable":
        return `export ${/:(\w+)/.exec(text)?.[1]?.toUpperCase()}=`;
      case "rawHere":
        return quoteWord(withinHereString(text));
      case "here":
        return expanding(withinHereString(text));
      case "raw":
        return quoteWord(text.slice(1, -1).replaceAll("''", "'"));
      case "quoted":
        return expanding(text.slice(1, -1));
      case "close":
        return closers.pop() ?? "\n";
      case "call":
        return isAtName ? "" : " &\n";
      case "unknown":
        return quoteWord(UNKNOWN);
      case "bare":
        return bareWord(text, isAtName);
      default:
        result.doubt = "only plain PowerShell commands can be read";
        if (kind !== "open") return " ";
        closers.push('\n)"');
        return '"$( ';
    }
  }

  for (const { 0: text, groups = {} } of script.matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? "other";
    result.command += translate(kind, text);
    if (kind !== "blank") isAtName = /^(ifSucceeded|operator|open|call)$/.test(kind);
  }
  result.command += closers.reverse().join("");
  return result;
}

// Part of the command's first file too: loading the shell parser would take longer than Node's own start.

/** Read from left to right, so that a quote inside one piece never opens another. */
const PIECES = new RegExp(
  [
    /\\[\s\S]/,
    /'[^']*'/,
    /"[^"\\$`]*(?:(?:\\[\s\S]|\$\w)[^"\\$`]*)*"/,
    // How agents pass a long text: "$(cat <<'EOF' … EOF)".
    /"\$\(cat <<'(\w+)'\n(?:(?!\1)[^\n]*\n)*\1\n\s*\)"/,
    // A here-document, with the rest of its first line.
    /<< ?(['"]?)(\w+)\2(?![^\s>|])([^\n'"\\$`<#()]*)\n(?:(?!\3)[^\n]*\n)*\3(?![^\n])/,
    /(?<![^ \n])(?<!\\[ \n])#[^\n]*/,
    // Left over, any of these starts something that only the parser can follow.
    /(['"$`#]|<<)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Quoted, but maybe the name of a program or of a git command. */
const NAME = /^.(?:[\w./-]*|.*[\\/](?:git|\w*sh)(?:\.exe)?).$/i;
const RUNS_TEXT =
  /(?<![\w.-])(?:(?:ba|z|da|k|a|fi|t?c|pw|s)?sh|source|xargs|powershell|cmd|nu|su|eval)(?:\.exe)?(?![\w.-])/i;
const STARTS_NOTHING = /(^|[^<>][;&|]|\n) *(?:echo|printf|grep|rg|cd|ls|which|command -v|git log|gh) [^;&|(\n]*/g;
const GIT_COMMAND =
  /(?:^(?:--?[\w-]+=)?|[;&|(\n]) *(?:(?:\w+=\S{0,200}|then|do|else|exec|env|sudo|time|command|rtk|(?:[\w@.-]+ ){1,5}--) +){0,8}(?:[\w./-]*\/)?git(?:\.exe)? /i;

/** Whether git stands where a command starts, as in the text that `su -c` is given. Prose has it mid-sentence. */
export const holdsGitCommand = (text: string): boolean => GIT_COMMAND.test(text);

function standIn(piece: string): string {
  if (piece === "\\\n" || piece[0] === "#") return "";
  if (piece[0] === "\\") return /\w/.exec(piece)?.[0] ?? (piece[1] === "\\" ? "/" : "_");
  if (NAME.test(piece)) return piece;
  // The program that is given this text may run it.
  return holdsGitCommand(piece.slice(1)) ? " git commit " : "_";
}

/** The command without its quoted text, comments and printed words. Undefined if any of those might be run. */
export function withoutProse(command: string): string | undefined {
  let isSure = true;
  const code = command.replace(PIECES, (piece, _long, quote, delimiter, restOfLine, leftOver) => {
    const expands = delimiter ? !quote && /[$`\\]/.test(piece) : /^"\S*\$\S*"$/.test(piece);
    if (leftOver || expands) isSure = false;
    return delimiter ? `<_${restOfLine}` : standIn(piece);
  });
  return isSure && !RUNS_TEXT.test(code.replace(/['"]/g, "")) ? code.replace(STARTS_NOTHING, "$1") : undefined;
}

const ENDS_MEMBER = /(["'\w\])}]|[^=]>|^>)$/;
const STARTS_GENERIC = /^[ \t]+<([A-Z]|const |\r?$)/;
const IS_NO_CODE = /^(\/[/*]|\*|$)/;

/** Respells valid code that a grammar cannot read. Every character keeps its offset. */
export function bridgeGaps(grammar: string, text: string): string {
  if (grammar !== "typescript" && grammar !== "tsx") return text;
  const plain = text
    .replace(/(?<=^export )type(?= \*)/gm, "    ")
    // `import("m").Type[]` and `import("m").Type<T>`.
    .replace(/\bimport\(["'][^"'\n]*["']\)(?=\.[A-Z]\w*[[<])/g, (call) => "_".repeat(call.length));
  // In TSX, a line that starts with `<` is mostly an element.
  return grammar === "tsx" || !/^[ \t]+</m.test(text) ? plain : separateSignatures(plain);
}

/** The grammar takes a generic call signature for a part of the member above it, unless a semicolon is between them. */
function separateSignatures(text: string): string {
  let above = "";
  const separate = (line: string): string => {
    const needsSemicolon = STARTS_GENERIC.test(line) && ENDS_MEMBER.test(above);
    if (!IS_NO_CODE.test(line.trim())) above = line.trim();
    return needsSemicolon ? `;${line.slice(1)}` : line;
  };
  return text.split("\n").map(separate).join("\n");
}

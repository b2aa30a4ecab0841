// Fields as their text shows them. The call graph follows functions and types, and knows nothing of an object's state.

export type Field = Readonly<{ name: string; isWrite: boolean }>;

/** `.name` or `->name` that is not called, or `[name]`; then the operator, if it is assigned to. */
const FIELD = /(?:(?<![.\d])\.|->|(?<=\w)\[(?=\w+\]))([A-Za-z_]\w*)\b(?!\s*\()\]?(\s*[-+|&?]{0,2}=(?![=>~]))?/g;

/** A short plain word such as `get` or `name` is most likely a library's, or means many things. */
export const isTellingName = (name: string): boolean =>
  name.length > 8 || /[a-z\d][A-Z]|^k[A-Z]|[a-z\d]_[a-z]/.test(name);

export const fieldsIn = (text: string): Field[] =>
  /^\s*(\/\/|\/?\*|#\s|import\s|from\s)/.test(text)
    ? []
    : [...text.slice(0, 500).matchAll(FIELD)]
        .map(([, name = "", operator]) => ({ name, isWrite: operator !== undefined }))
        .filter(({ name }) => isTellingName(name));

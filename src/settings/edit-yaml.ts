// Edits of a YAML document that keep its comments. The parser hangs each comment on the node after it, or beside it.

import { type Document, isMap, isNode, isScalar, isSeq } from "yaml";

/** Entries that stay in a list keep their nodes. */
export function setValue(document: Document, path: readonly string[], value: unknown): void {
  const list = document.getIn(path, true);
  if (isSeq(list) && Array.isArray(value))
    list.items = value.map((entry) => list.items.find((item) => isScalar(item) && item.value === entry) ?? entry);
  else document.setIn(path, value);
}

/** The comment above a key may head the file, so it passes to the next key. */
export function removeKey(document: Document, path: readonly string[]): void {
  const map = document.getIn(path.slice(0, -1), true);
  const pairs = isMap(map) ? map.items : [];
  const at = pairs.findIndex(({ key }) => isScalar(key) && key.value === path.at(-1));
  const [own, next] = [pairs[at]?.key, pairs[at + 1]?.key];
  const comment = isNode(own) && own.commentBefore;
  const joined = (...comments: (string | null | undefined)[]): string => comments.filter(Boolean).join("\n");
  if (comment && isNode(next)) next.commentBefore = joined(comment, next.commentBefore);
  else if (comment && at === 0) document.commentBefore = joined(document.commentBefore, comment);
  else if (comment) document.comment = joined(comment, document.comment);
  document.deleteIn(path);
}

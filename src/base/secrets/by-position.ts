// Values that belong to a name by their position alone: in a table, or in an assignment of several variables.

import { type Part, partsOf } from "./binding.ts";
import { findNames, isSecretUnder, type Name } from "./names.ts";
import { possibleSecret, type Secret } from "./secret.ts";

/** The last name in a short label that speaks of a secret, as in "Admin password". */
function nameIn(label: Part | undefined): Name | undefined {
  const words = label?.text.replace(/[*`:]/g, "").trim() ?? "";
  return words.split(" ").length > 3 ? undefined : [...findNames(words.replaceAll(" ", "_"))].at(-1);
}

const secretUnder = (name: Name | undefined, value: Part | undefined): Secret[] =>
  name && value && isSecretUnder(name, value.text) ? [possibleSecret(value.start, value.text)] : [];

const TABLE = /^([ \t]{0,8}\|.*\r?\n[ \t]{0,8}\|[ :|-]+(?:\r?\n[ \t]{0,8}\|.*)+)/dgm;
const CELL = /\|([^|]*)(?=\|)/dg;
const DESCRIBES = /type|descri|mean|requi|note|purpose|used?\b/i;
/** A cell of several words describes something. */
const LONE_WORD = /^\s*[`*]{0,2}([^\s`*]+)[`*]{0,2}\s*$/dg;

/** In Markdown, a cell below a secret's name, or to the right of one. */
export function findTableSecrets(text: string): Secret[] {
  return partsOf({ start: 0, text }, TABLE).flatMap((table) => {
    const [header = [], , ...rows] = partsOf(table, /(.+)/dg).map((row) => partsOf(row, CELL));
    const columns = header.map(nameIn);
    return rows.flatMap((cells) =>
      cells.flatMap((cell, at) => {
        const title = header[at]?.text ?? "";
        const isValue = /value|default/i.test(title) || (at === 1 && !DESCRIBES.test(title));
        const name = columns[at] ?? (at > 0 && isValue ? nameIn(cells[0]) : undefined);
        return secretUnder(name, name && partsOf(cell, LONE_WORD)[0]);
      }),
    );
  });
}

const SEVERAL =
  /^[ \t]{0,40}(?:(?:var|const|let|val|local|my) )?[[(]?((?:[\w$.@]{1,60}, ?){1,5}[\w$.@]{1,60})[\])]? ?:?= ?[[(]?(.*["'].*)/dgm;
const VALUE = /\s*((?:"[^"]*"|'[^']*'|\([^()]*\)|[^,"'()])+)/dg;

/** As in `user, password = "shop", "…"`. */
export function findTupleSecrets(text: string): Secret[] {
  return [...text.matchAll(SEVERAL)].flatMap(({ 1: names = "", 2: rest = "", indices }) => {
    const values = partsOf({ start: indices?.[2]?.[0] ?? 0, text: rest.slice(0, 2000) }, VALUE);
    return names.split(",").flatMap((name, at) => {
      const [literal] = values[at] ? partsOf(values[at], /^b?["']([^"']+)["']/dg) : [];
      return secretUnder([...findNames(name)].at(-1), literal);
    });
  });
}

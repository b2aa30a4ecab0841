import { test } from "vitest";
import { expectMarkedCallers } from "../support.ts";

test("follows every form of import, and index files", () =>
  expectMarkedCallers(
    {
      "lib/price.ts": `export function total(n: number) { return "OLD"; }
export default function format(n: number) { return "OLD"; }
export const twice = () => total(1) + total(2); // <- total`,
      "lib/index.ts": `export * from "./price.js";
export { total as sum, default as show } from "./price";
export * as prices from "./price";
export * from "./cycle";`,
      "lib/cycle.ts": `export * from ".";`,
      "app/named.ts": `import { total, total as add } from "../lib/price.js";
import render from "../lib/price";
total(1); // <- total
add(1); // <- total
[1].map(total); // <- total
render(1); // <- format
export const handlers = { total }; // <- total`,
      "app/namespace.ts": `import * as lib from "../lib";
import { prices, sum } from "../lib/cycle";
lib.total(1); // <- total
prices.total(1); // <- total
sum(1); // <- total`,
      "app/renamed.ts": `import { show } from "../lib/index";
show(1); // <- format`,
      "app/lazy.ts": `export async function run() {
  const { total: t } = await import("../lib/price");
  t(1); // <- total
  (await import("../lib")).total(1); // <- total
}`,
    },
    ["total", "format"],
  ));

test("takes no shadowing local, namesake, string or comment for a caller", () =>
  expectMarkedCallers(
    {
      "a.ts": `export function save() { return "OLD"; }`,
      "other.ts": `export function save() {}\nsave();`,
      "namesake.ts": `import { save } from "./other";\nimport * as fs from "fs";\nsave();\nfs.save();`,
      "b.tsx": `import { save } from "./a";
function one(save: () => void) { save(); }
function two() { save(); function save() {} }
function three({ save }) { save(); }
function four() { if (x) { var save = 1; } save(); }
for (const save of list) save();
try {} catch (save) { save(); }
const five = (save) => save(), six = save => save();
const seven = { save: 1, other: "save()" }; // save()
seven.save;
const eight = <save save="1" />;
class Nine { save() { save(); } } // <- save
{ const [save] = list; save(); }
\`save() \${save()}\`; // <- save`,
    },
    ["save"],
  ));

test("follows require and every form of CommonJS export", () =>
  expectMarkedCallers(
    {
      "lib/object.js": `function parse() { return "OLD"; }
module.exports = { read: parse, write() { return "OLD"; } };`,
      "lib/assigned.cjs": `exports.check = function (a) { return "OLD"; };`,
      "lib/whole.js": `module.exports = function connect() { return "OLD"; };`,
      "lib/old.js": `function Pool() {}
Pool.prototype.take = function () { return "OLD"; };
module.exports = Pool;`,
      "app.js": `const { read, write: put } = require("./lib/object");
const assigned = require("./lib/assigned.cjs");
const check = require("./lib/assigned.cjs").check;
const open = require("./lib/whole");
const Pool = require("./lib/old");
read(); // <- parse
put(); // <- write
assigned.check(); // <- check
check(); // <- check
open(); // <- default
new Pool().take(); // <- Pool.take`,
    },
    ["parse", "write", "check", "default", "Pool.take"],
  ));

test("follows tsconfig paths, baseUrl, workspace packages and subpath imports", () =>
  expectMarkedCallers(
    {
      "tsconfig.base.json": `\uFEFF{ // shared\n "compilerOptions": { "paths": { "@core/*": ["packages/core/src/*"], }, }, }`,
      "packages/core/package.json": `{ "name": "@shop/core", "imports": { "#tax": "./src/tax.js" },
        "exports": { ".": { "import": "./dist/esm/index.mjs" }, "./parts/*": "./dist/*.js" } }`,
      "packages/core/src/index.ts": `export { tax } from "./tax";`,
      "packages/core/src/tax.ts": `export const tax = () => "OLD";`,
      "packages/core/src/own.ts": `import { tax } from "#tax";\ntax(); // <- tax`,
      "apps/web/tsconfig.json": `{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }`,
      "apps/web/tsconfig.app.json": `{ "extends": "../../tsconfig.base" }`,
      "apps/web/alias.ts": `import { tax } from "@core/tax";\ntax(); // <- tax`,
      "apps/web/package.ts": `import { tax } from "@shop/core";\ntax(); // <- tax`,
      "apps/web/subpath.ts": `import { tax } from "@shop/core/parts/tax";\ntax(); // <- tax`,
      "apps/web/foreign.ts": `import { tax } from "@other/core";\ntax();`,
      "apps/api/jsconfig.json": `{ "compilerOptions": { "baseUrl": "../../packages" } }`,
      "apps/api/base.js": `import { tax } from "core/src";\ntax(); // <- tax`,
    },
    ["tax"],
  ));

test("finds components, constants and types where they are used", () =>
  expectMarkedCallers(
    {
      "(ui)/[id] é/Button.tsx": `export const Button = () => <b>OLD</b>;
export const LIMIT = "OLD";
const hidden = "OLD";
export interface Props { label: "OLD" }
export const api = { load() { return "OLD"; }, keep() {} };`,
      "page.jsx": `import { Button, LIMIT, api } from "./(ui)/[id] é/Button";
import * as ui from "./(ui)/[id] é/Button";
const a = <Button size="é😀" // <- Button
  >text
  </Button>;
const b = <ui.Button />; // <- Button
use(LIMIT); // <- LIMIT
api.load(); // <- api.load
api.keep();`,
      "typed.ts": `import type { Props } from "./(ui)/[id] é/Button";
let props: Props; // <- Props
function generic<Props>(value: Props) {}`,
    },
    ["Button", "LIMIT", "Props", "api.load"],
  ));

test("follows methods and constructors through types and inheritance", () =>
  expectMarkedCallers(
    {
      "store.ts": `export interface Source { get(key: string): string }
export class Store implements Source {
  constructor(name: string) { log("OLD"); }
  get(key: string) { return "OLD"; }
  evictStale() { return "OLD"; }
  both() { return this.get("a"); } // <- Store.get
}
export async function open(): Promise<Store> { return make(); }`,
      "heirs.ts": `import { Store } from "./store";
export class Plain extends Store {}
export class Own extends Store {
  constructor() { super("own"); } // <- Store.constructor
  get(key: string) { return super.get(key); } // <- Store.get
}`,
      "far.ts": `import { Plain, Own } from "./heirs";
const plain = new Plain("a"); // <- Store.constructor
plain.get("a"); // <- Store.get
new Own().get("a");`,
      "app.ts": `import { open, type Source, Store } from "./store";
class Service {
  private spare: Store | null = null;
  #own = new Store("a"); // <- Store.constructor
  later = () => this.#own.get("a"); // <- Store.get
  constructor(private readonly main: Store) {}
  async run(source: Source, anything, { inner }: { inner: Map<string, string> }) {
    this.main.get("a"); // <- Store.get
    this.spare?.get("a"); // <- Store.get
    (await open()).get("a"); // <- Store.get
    source.get("a"); // <- Store.get
    anything.get("a");
    inner.get("a");
    new Map().get("a");
    anything.evictStale(); // <- Store.evictStale
    new Map().evictStale();
  }
}`,
    },
    ["Store.constructor", "Store.get", "Store.evictStale"],
  ));

test("reads type-only re-exports, and call signatures without semicolons", () =>
  expectMarkedCallers(
    {
      "types.ts": `export interface Handler {
  <A>(a: A): "OLD"
  /** Two. */
  <A, B>(a: A, b: B): void
}`,
      "index.ts": 'export type * from "./types"',
      "app.ts": 'import type { Handler } from "."\nlet handler: Handler // <- Handler',
    },
    ["Handler"],
  ));

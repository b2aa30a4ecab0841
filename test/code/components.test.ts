import fc from "fast-check";
import { expect, test } from "vitest";
import { readComponent } from "../../src/code/components/component.ts";
import { at, expectMarkedBreaks, expectMarkedCallers, impactOf } from "./support.ts";

const PRICE = `export function total(n: number) { return "OLD"; }\n`;

test("Vue: finds callers in scripts and templates, and not in text or behind a template's own names", () =>
  expectMarkedCallers(
    {
      "vite.config.ts": `export default { resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } } };`,
      "src/price.ts": PRICE,
      "src/Cart.vue": `<template>
  <p title="total(1)">It's the total(1) 🛒</p>
  <!-- {{ total(1) }} -->
  <p>{{ total(1) }}{{ a < b }}</p> <!-- <- total -->
  <p v-if="a > 1 &amp;&amp; total(1)" /> <!-- <- total -->
  <input :class="{ big: total(1) }" :total> <!-- <- total -->
  <a @click.stop="open = true; add()" /> <!-- <- add -->
  <a v-on:click="add" /> <!-- <- add -->
  <li v-for="(row, i) in total(1)">{{ row }}</li> <!-- <- total -->
  <li v-for="total in rows"><br>{{ total(1) }}</li>
  <Table><template #row="{ total }">{{ total(1) }}</template></Table>
  <p v-pre>{{ total(1) }}</p>
  {{ total(2) }} <!-- <- total -->
</template>
<script setup lang="ts" generic="T extends Array<string>">
import { total } from "@/price";
const sum = total(1); // <- total
function add() { return "OLD"; }
</script>
<style>a { width: total(1) }</style>
<docs>{{ total(1) }}</docs>
`,
      "src/Old.vue": `<script>
import { total } from "./price";
export default {
  computed: { label() { return this.total(); } }, // <- methods.total
  methods: {
    total() { return "OLD"; },
    other() { return total(1); }, // <- total
  },
};
</script>
<template><p>{{ total() }}</p></template> <!-- <- methods.total -->
`,
    },
    ["total", "add", "methods.total"],
  ));

test("Vue: a component's callers are its tags in either spelling, with or without an import", () =>
  expectMarkedCallers(
    {
      "nuxt.config.ts": "export default {};",
      "composables/cart.ts": `export const useCart = () => "OLD";`,
      "components/CartItem.vue": `<script setup>defineProps(["OLD"]);</script>`,
      "components/index.ts": `export { default as Row } from "./CartItem.vue";`,
      "pages/a.vue": `<script setup>
import LineItem from "~/components/CartItem.vue";
import { Row } from "../components";
useCart(); // <- useCart
</script>
<template>
  <line-item> <!-- <- CartItem.vue -->
  </line-item>
  <LineItem /> <!-- <- CartItem.vue -->
  <component :is="Row" /> <!-- <- CartItem.vue -->
</template>`,
      "pages/b.vue": "<template><cart-item /></template> <!-- <- CartItem.vue -->",
      "pages/lazy.vue": `<script setup>const Lazy = defineAsyncComponent(() => import("../components/CartItem.vue"));</script>
<template><Lazy /></template> <!-- <- CartItem.vue -->`,
      "pages/c.vue": `<script setup>import CartItem from "kit";</script><template><cart-item /></template>`,
    },
    ["useCart", "CartItem.vue"],
  ));

test("Svelte: follows $lib, stores, blocks, directives and the exports of a module script", () =>
  expectMarkedCallers(
    {
      "web/svelte.config.js": `export default { kit: { alias: { $ui: "src/ui" } } };`,
      "web/src/lib/price.ts": `${PRICE}export const cart = writable("OLD");`,
      "web/src/ui/Row.svelte": `<script context="module">export function reset() { return "OLD"; }</script>
<script>export let OLD;</script>`,
      "web/src/main.ts": `import { reset } from "./ui/Row.svelte";\nreset(); // <- reset`,
      "web/src/routes/+page.svelte": `<script lang="ts">
  import { total, cart } from "$lib/price";
  import Row from "$ui/Row.svelte";
  $: sum = total(1); // <- total
</script>
<p>It's the total(1), {$cart.length}{"}"}</p> <!-- <- cart -->
<Row {...rest} class="a {total(1)} b" /> <!-- <- Row.svelte total -->
<a on:click={() => a > b && total(\`\${"}"}\`)}>x</a> <!-- <- total -->
<a use:total>x</a> <!-- <- total -->
{#if /[{]/.test(a)}
{:else if total(1)} <!-- <- total -->
  {@const { b = 1 } = total(2)} <!-- <- total -->
{/if}
{#each rows as row, i (total(row))}{row}{/each} <!-- <- total -->
{#each rows as { total }}{total(1)}{/each}
{#await load() then total}{total(1)}{/await}
{#snippet cell(total: Fn)}{total(1)}{/snippet}
{@html total(1)} <!-- <- total -->
<style>a { color: red }</style>`,
    },
    ["total", "cart", "reset", "Row.svelte"],
  ));

test("Astro: reads the front matter, markup inside expressions, and bundled scripts", () =>
  expectMarkedCallers(
    {
      "price.ts": PRICE,
      "Card.astro": "---\nconst { OLD } = Astro.props;\n---\n<slot />",
      "index.ts": `export { default as Card } from "./Card.astro";`,
      "other.astro": `---\nimport { Card } from "./index";\n---\n<Card /> <!-- <- Card.astro -->`,
      "page.astro": `---
import Card from "./Card.astro";
import { total } from "./price";
const sum = total(1); // <- total
function label() { return "OLD"; }
---
<h1 title="{total(1)}">{label()}</h1> <!-- <- label -->
{/* total(1) */}
{rows.map((row) => (
  <li>It's total(1)<br>
    <Card n={total(row)} {...row} /> <!-- <- Card.astro total -->
  </li>
  <>{a < b ? <b>{label()}</b> : null}</> <!-- <- label -->
))}
{rows.map((total) => <p>{total(1)}</p>)}
<a href=\`/\${total(1)}\`>x</a> <!-- <- total -->
<script type="application/json">{ "a": total(1) }</script>
<script>
  import { total as sumUp } from "./price";
  sumUp(1); // <- total
</script>`.replaceAll("\n", " \r\n"),
    },
    ["total", "label", "Card.astro"],
  ));

test("a rename or a deleted component breaks the files that import it", () =>
  expectMarkedBreaks(
    {
      "price.ts": PRICE,
      "Gone.vue": "<template><p /></template>",
      "Kept.vue": "<script>export default {};</script>",
      "Cart.vue": `<template><p /></template>\n<script setup>\nimport { total } from "./price"; // BROKEN\n</script>`,
      "Cart.svelte": `<script>\nimport { total } from "./price"; // BROKEN\n</script>`,
      "Cart.astro": `---\nimport { total } from "./price"; // BROKEN\n---`,
      "main.ts": `import Gone from "./Gone.vue"; // BROKEN\nimport Kept from "./Kept.vue";`,
    },
    { "price.ts": PRICE.replace("total", "sum"), "Gone.vue": null, "Kept.vue": "<script setup></script>" },
  ));

test("too few arguments break a component only where it is typed and the name is certain", () => {
  const script = (attributes: string) => `<script ${attributes}>import { total } from "./price";</script>\n`;
  return expectMarkedBreaks(
    {
      "price.ts": PRICE,
      "Typed.vue": `${script('setup lang="ts"')}<template>
<p>{{ total(1) }}</p> <!-- BROKEN -->
<p v-for="total in all" @click="total(1)" /><p @click="total" /></template>`,
      "Plain.vue": `${script("setup")}<template>{{ total(1) }}</template>`,
      "Options.vue": `${script('lang="ts"')}<template>{{ total(1) }}</template>`,
      "Typed.svelte": `${script('lang="ts"')}{total(1)} <!-- BROKEN -->\n<List let:total>{total(1)}</List>`,
    },
    { "price.ts": PRICE.replace("n: number", "n: number, rate: number") },
  );
});

test("props are a component's signature, its other code is its body, and its style is neither", async () => {
  const component = (prop: string, shown: string, color: string) =>
    `<script setup>defineProps(["${prop}"]);</script>\n<template>{{ ${shown} }}</template>\n<style>a { color: ${color} }</style>`;
  const old = component("a", "a", "red");
  const { symbols } = await impactOf(
    { "A.vue": old, "B.vue": old, "C.vue": old },
    { "A.vue": component("b", "a", "red"), "B.vue": component("a", "b", "red"), "C.vue": component("a", "a", "tan") },
  );
  expect(symbols.map((symbol) => `${at(symbol)} ${symbol.change}`)).toEqual(["A.vue:1 signature", "B.vue:1 body"]);
});

test("any markup, however broken, keeps its length and its lines", () => {
  const pieces = `<template> </template> <script> </script> <A-b <p > /> { } {{ }} {#each {/each} as v-for= :a= " ' \` \${ <!-- --> --- 🛒 x / <>`;
  const markup = fc.array(fc.constantFrom(...pieces.split(" "), " ", "\n", "\r\n"), { maxLength: 40 });
  const shape = (text: string) => text.replace(/[^\n]/g, " ");
  fc.assert(
    fc.property(markup, fc.constantFrom("a.vue", "a.svelte", "a.astro"), (parts, path) => {
      expect(shape(readComponent(path, parts.join(""))?.code ?? "?")).toBe(shape(parts.join("")));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

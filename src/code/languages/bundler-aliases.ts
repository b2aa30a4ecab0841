import type { Files } from "./language.ts";
import { foldersAround, joinPath } from "./paths.ts";

const CONFIGS = ["svelte", "vite", "astro", "nuxt"].flatMap((tool) =>
  ["js", "ts", "mjs", "mts"].map((extension) => `${tool}.config.${extension}`),
);
const ALIAS_OBJECT = /\balias:\s*\{([^}]*)\}/g;
/** A key, and a path that stands alone or in `resolve(__dirname, …)` or `fileURLToPath(new URL(…))`. */
const ALIAS =
  /(?:^|,)\s*["']?([\w$@~#/*-]+)["']?:\s*(?:(?:[\w.]+\(|new URL\()\s*)*(?:(?:__dirname|import\.meta\.dirname),\s*)?["']([^"']+)["'](?!\s*,\s*["'][^"']*["']\s*[,)])/gm;

/** Where the nearest configuration of a framework sends a specifier. It is code, so only plain forms are read. */
export function bundlerTargets(specifier: string, from: string, files: Files): string[] {
  const configsIn = (folder: string): string[] => CONFIGS.filter((name) => files.has(joinPath(folder, name)));
  const folder = foldersAround(from).find((around) => configsIn(around).length > 0);
  if (folder === undefined) return [];
  return configsIn(folder)
    .flatMap((name) => aliasesIn(name, files.text(joinPath(folder, name)) ?? ""))
    .filter(([key]) => `${specifier}/`.startsWith(`${key}/`))
    .map(([key, target]) => joinPath(folder, target, specifier.slice(key.length)));
}

function aliasesIn(name: string, text: string): [key: string, target: string][] {
  const code = text.replace(/^\s*\/\/.*/gm, "");
  const setting = (key: string): string | undefined => new RegExp(`\\b${key}:\\s*["']([^"']+)`).exec(code)?.[1];
  const withoutStar = (path = ""): string => path.replace(/\/\*?$/, "");
  const aliases = [...code.matchAll(ALIAS_OBJECT)]
    .flatMap(([, entries = ""]) => [...entries.matchAll(ALIAS)])
    .map(([, key, target]): [string, string] => [withoutStar(key), withoutStar(target)]);
  if (name.startsWith("svelte") || code.includes("sveltekit(")) aliases.push(["$lib", setting("lib") ?? "src/lib"]);
  if (name.startsWith("nuxt")) {
    for (const source of [setting("srcDir") ?? "app", "."]) aliases.push(["~", source], ["@", source]);
    aliases.push(["~~", "."], ["@@", "."]);
  }
  return aliases;
}

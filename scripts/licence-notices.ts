import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../src/base/collections.ts";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** The licences of the packages that these files belong to. The bundle holds copies of their code. */
export function licenceNotices(files: readonly string[]): string {
  const notices = unique(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? [])).map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[sc]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${unique(notices)
    .sort()
    .join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

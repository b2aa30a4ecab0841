import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Sandbox } from "../sandbox.ts";
import { startGitHub } from "./server.ts";

/** A stand-in for GitHub that goes away with the test. */
export async function standInGitHub(box: Sandbox) {
  const github = await startGitHub(box);
  onTestFinished(github.close);
  return github;
}

/** Every file under a folder, `.git` included, with a hash of its bytes. */
export function snapshot(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path, createHash("sha1").update(readFileSync(path)).digest("hex")]));
}

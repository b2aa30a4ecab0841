import type { Command } from "commander";
import { QuorumError } from "../errors.ts";

export function addInitCommand(_program: Command): void {}

export async function runInit(): Promise<void> {
  throw new QuorumError("This build cannot write a workflow.", "Write it by hand.");
}

import type { Command } from "commander";

export function addCommitsCommand(_program: Command): void {}

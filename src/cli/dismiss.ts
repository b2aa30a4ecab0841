import type { Command } from "commander";

export function addDismissCommand(_program: Command): void {}

import type { Command } from "commander";

export function addSetupCommand(_program: Command): void {}

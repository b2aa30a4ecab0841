import type { Command } from "commander";

export function addHookCommand(_program: Command): void {}

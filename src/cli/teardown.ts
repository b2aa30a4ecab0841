import type { Command } from "commander";

export function addTeardownCommand(_program: Command): void {}

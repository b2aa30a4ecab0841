import type { Command } from "commander";

export function addImpactCommand(_program: Command): void {}

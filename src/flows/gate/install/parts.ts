import type { GateName } from "../hook/agents.ts";

/** What `setup` can install, each by itself, and the flag that names it. */
export const PARTS = {
  commit: { title: "commit gate", flag: "--on-commit" },
  stop: { title: "stop hook", flag: "--on-stop" },
  mcp: { title: "MCP server", flag: "--mcp" },
  push: { title: "push gate", flag: "--pre-push" },
} as const;

export type Part = keyof typeof PARTS;

export const partsOf = (name: GateName): Part[] => (name === "git" ? ["commit", "push"] : ["commit", "stop", "mcp"]);

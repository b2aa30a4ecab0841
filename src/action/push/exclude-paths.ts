import type { Configuration } from "../../settings/load-settings.ts";

export const withExcludePaths = (config: Configuration): Configuration => config;

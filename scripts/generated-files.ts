import { renderActionManifest } from "./action-manifest.ts";
import { renderSettingsPage, renderSettingsSchema } from "./settings-reference.ts";

/** Everything that comes from the option table, by its path from the project's root. */
export const GENERATED_FILES: Readonly<Record<string, () => string>> = {
  "quorum.schema.json": renderSettingsSchema,
  "docs/settings.md": renderSettingsPage,
  "action.yml": renderActionManifest,
};

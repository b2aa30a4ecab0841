// The variables of Code-Sage. Its flags `--staged`, `--unstaged`, `--force` and `--init` are Quorum's own too.

/** Of an application's keys in `.env`, the one that Code-Sage's users keep there for reviews. */
export const OFFERED_IN_DOTENV = "GEMINI_API_KEY";

export const GEMINI_MODEL_VARIABLES = {
  modelVariable: "GEMINI_PRIMARY_MODEL",
  backupModelVariable: "GEMINI_BACKUP_MODEL",
};

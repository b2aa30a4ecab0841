import type { Option } from "./option.js";
/** The one table behind flags, variables, action inputs, the JSON schema and the reference page. */
declare const TABLE: {
    adapter: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "codex" | "gemini" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "codex" | "gemini" | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "codex" | "gemini" | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexSandbox: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "danger-full-access" | "read-only" | "workspace-write" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "danger-full-access" | "read-only" | "workspace-write" | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "danger-full-access" | "read-only" | "workspace-write" | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    geminiModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    blockOn: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "critical" | "info" | "never" | "warning" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "critical" | "info" | "never" | "warning";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "critical" | "info" | "never" | "warning">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    maxReviews: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    onError: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "allow" | "deny" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "allow" | "deny";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "allow" | "deny">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    provider: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "anthropic" | "azure" | "bedrock" | "gemini" | "ollama" | "openai" | "openai-compatible" | "openrouter" | "vertex" | "xai" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "anthropic" | "azure" | "bedrock" | "gemini" | "ollama" | "openai" | "openai-compatible" | "openrouter" | "vertex" | "xai" | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "anthropic" | "azure" | "bedrock" | "gemini" | "ollama" | "openai" | "openai-compatible" | "openrouter" | "vertex" | "xai" | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    model: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    host: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "gitea" | "github" | "gitlab" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "gitea" | "github" | "gitlab" | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "gitea" | "github" | "gitlab" | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    githubToken: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    gitlabToken: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    giteaToken: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    maxComments: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    skipDrafts: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    skipLabels: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    anthropicApiKey: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    openaiApiKey: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    geminiApiKey: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    claudeCodeOauthToken: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexAccessToken: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexAuthJson: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokAuthJson: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    agyAuthJson: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexHome: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokHome: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    agyHome: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    claudeAuth: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "api" | "auto" | "cli" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "api" | "auto" | "cli";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "api" | "auto" | "cli">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    openaiAuth: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "api" | "auto" | "cli" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "api" | "auto" | "cli";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "api" | "auto" | "cli">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokAuth: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "auto" | "cli" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "auto" | "cli";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "auto" | "cli">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    agyAuth: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "auto" | "cli" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "auto" | "cli";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "auto" | "cli">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    installCliTools: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    nodeVersion: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    claudeCliPath: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    codexCliPath: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokCliPath: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    agyCliPath: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    claudeModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    openaiModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    claudeContextFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    openaiContextFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    geminiContextFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    grokContextFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    commitSha: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    maxCommits: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    excludePaths: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    skipMessagePatterns: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    skipAuthorPatterns: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    minSeverityForIssue: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "critical" | "info" | "warning" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "critical" | "info" | "warning";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "critical" | "info" | "warning">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    issueLabel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    issueTitlePrefix: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    minModelsForFixPr: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    fixPrTitlePrefix: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    fixBranchPrefix: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    baseBranch: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    fixCheckCommand: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    reviewers: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    backupModel: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    lens: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly ("code" | "comments" | "security")[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly ("code" | "comments" | "security")[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly ("code" | "comments" | "security")[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    effort: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "high" | "low" | "max" | "medium" | "min" | "xhigh" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "high" | "low" | "max" | "medium" | "min" | "xhigh";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "high" | "low" | "max" | "medium" | "min" | "xhigh">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    prompt: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    promptFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    language: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    contextFile: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    exclude: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    maxDiffLines: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    force: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    timeout: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    idleTimeout: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    concurrency: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    maxCost: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    price: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => readonly string[] | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: readonly string[];
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, readonly string[]>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    minVotes: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    minSeverity: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "critical" | "info" | "warning" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "critical" | "info" | "warning";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "critical" | "info" | "warning">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    failOn: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "critical" | "info" | "never" | "warning" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "critical" | "info" | "never" | "warning";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "critical" | "info" | "never" | "warning">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    strict: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    plan: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    impact: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    crossCheck: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    explore: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    prove: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    proveTimeout: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => number | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: number;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, number>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    cache: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    dryRun: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => boolean | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: boolean;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, boolean>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    format: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => "gitlab" | "json" | "markdown" | "rdjson" | "sarif" | "text" | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: "gitlab" | "json" | "markdown" | "rdjson" | "sarif" | "text";
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, "gitlab" | "json" | "markdown" | "rdjson" | "sarif" | "text">>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
    output: Readonly<{
        type: Readonly<{
            expected: string;
            read: (raw: unknown) => string | undefined;
            jsonSchema: Readonly<Record<string, unknown>>;
        }>;
        default: string | undefined;
        doorDefaults?: Readonly<Partial<Record<import("./option.js").Door, string | undefined>>> | undefined;
        description: string;
        doors?: readonly import("./option.js").Door[];
        flag?: string;
        negatable?: boolean;
        variables?: readonly string[];
        scope?: "user" | "run";
        secret?: boolean;
    }>;
};
export type SettingKey = keyof typeof TABLE;
type Values = {
    readonly [Key in SettingKey]: (typeof TABLE)[Key]["default"];
};
/** What a settings file below the root sets for its folder, which has a trailing slash. */
export type FolderSettings = Readonly<{
    folder: string;
}> & Partial<Pick<Values, "prompt" | "minSeverity" | "failOn">>;
/** `folders` lists outer ones first. */
export type Settings = Values & Readonly<{
    folders?: readonly FolderSettings[];
}>;
export type NamedOption = Option<unknown> & Readonly<{
    key: SettingKey;
    /** As written in settings files and action inputs: `max-diff-lines`. */
    name: string;
    variable: string;
}>;
export declare const OPTIONS: readonly NamedOption[];
export declare const findOption: (name: string) => NamedOption | undefined;
/** `place` completes "There is no setting `x`", as in " in .quorum.yml". */
export declare function requireOption(name: string, place?: string): NamedOption;
/** The typed value, or undefined when it is empty, which means not given. */
export declare function readValue(option: NamedOption, raw: unknown, place: string): unknown;
export {};

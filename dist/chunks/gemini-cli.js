import{t as e}from"./clouds.js";import{n as t}from"./driver.js";import{signInOf as n}from"./gemini-sign-in.js";const r={variables:/^(GEMINI_(API_KEY(_AUTH_MECHANISM)?|MODEL|CLI_(HOME|CUSTOM_HEADERS|USE_COMPUTE_ADC)|CLI_SYSTEM_\w+_PATH|TELEMETRY_ENABLED)|GOOGLE_(API_KEY|CLOUD_(PROJECT|PROJECT_ID|LOCATION)|GENAI_\w+|(GEMINI|VERTEX)_BASE_URL)|CLOUD_SHELL)$/,needsSchemaInPrompt:!0,attachesMentions:!0,setUp:async({env:r})=>({variables:await n(r)===`cloud`?e(`google`,r):[],launch:({prompt:e,model:n,mayRead:r,file:i})=>({args:[`--output-format`,`json`,`--skip-trust`,`--approval-mode`,`default`,`--policy`,i(`policy.toml`,`[[rule]]
toolName = "*"
decision = "deny"
priority = 998
`+(r?`[[rule]]
toolName = ["read_file", "grep_search", "glob", "list_directory"]
decision = "allow"
priority = 999
`:``)),`--extensions`,`none`,`--allowed-mcp-server-names`,`none`,...t(`model`,n),`-p`,`Answer now, as the instructions say.`],input:e,env:{GEMINI_CLI_NO_RELAUNCH:`true`,NO_BROWSER:`true`}})}),read(e){let t=e.findLast(e=>`response`in e||`error`in e);if(!t)return;let n=Object.values(t.stats?.models??{}).map(e=>e.tokens);return{reply:t.response,error:t.error?.message??t.error,inputTokens:n.map(e=>e?.prompt),outputTokens:n.flatMap(e=>[e?.candidates,e?.thoughts])}}};export{r as driver};
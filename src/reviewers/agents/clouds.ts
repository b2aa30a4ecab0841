import type { Environment } from "../../base/environment.ts";

/** What each cloud's own SDK reads to sign in. Azure and Google share their prefixes with unrelated secrets. */
const CLOUD_VARIABLES = {
  aws: /^AWS_/,
  azure:
    /^(AZURE_(TENANT_ID|CLIENT_\w+|FEDERATED_TOKEN_FILE|AUTHORITY_HOST|TOKEN_CREDENTIALS|CONFIG_DIR|USERNAME|PASSWORD|ADDITIONALLY_ALLOWED_TENANTS)|IDENTITY_(ENDPOINT|HEADER|SERVER_THUMBPRINT)|MSI_(ENDPOINT|SECRET)|IMDS_ENDPOINT)$/,
  google:
    /^(GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_(PROJECT|PROJECT_ID|QUOTA_PROJECT|LOCATION)|EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES)|(GCLOUD|GCP)_PROJECT|CLOUDSDK_CONFIG|GCE_METADATA_(HOST|IP)|CLOUD_ML_REGION|VERTEX_(LOCATION|REGION_\w+))$/,
};

export type Cloud = keyof typeof CLOUD_VARIABLES;

/** The names of the variables that an agent needs in order to reach its model on this cloud. */
export const cloudVariables = (cloud: Cloud | undefined, env: Environment): string[] =>
  cloud ? Object.keys(env).filter((name) => CLOUD_VARIABLES[cloud].test(name)) : [];

/** People turn a switch off with `0` or `false` as often as by removing it. */
export const isSwitchedOn = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value).trim());

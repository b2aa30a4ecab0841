import { type Environment, variable } from "../../../../base/environment.ts";
import { QuorumError } from "../../../../base/errors.ts";
import type { Endpoint } from "../../endpoint.ts";
import type { Rejection } from "../../faults/diagnose-response.ts";
import type { Fault } from "../../faults/fault.ts";

const VERSION_VARIABLES = ["AZURE_OPENAI_API_VERSION", "AZURE_API_VERSION", "OPENAI_API_VERSION"];
/** Dated versions have the Responses API only as previews, from this one on. */
const FIRST_WITH_RESPONSES = "2025-03-01";

/** `source` is the variable that holds it. */
type Version = Readonly<{ value: string; source: string }>;

function resourceUrl(env: Environment): string {
  const name = variable(env, "AZURE_RESOURCE_NAME");
  if (name && /^[a-z\d-]+$/i.test(name)) return `https://${name.toLowerCase()}.openai.azure.com`;
  throw new QuorumError(
    name
      ? "AZURE_RESOURCE_NAME is not a resource's name, which has only letters, digits and hyphens."
      : "Neither AZURE_OPENAI_ENDPOINT nor AZURE_RESOURCE_NAME is set in the environment.",
    'Set AZURE_OPENAI_ENDPOINT to the URL under "Keys and Endpoint" in the Azure portal, such as https://NAME.openai.azure.com.',
  );
}

function versionOf({ query, baseUrlVariable }: Endpoint, env: Environment): Version | undefined {
  const inUrl = new URLSearchParams(query).get("api-version");
  if (inUrl) return { value: inUrl, source: baseUrlVariable };
  const source = VERSION_VARIABLES.find((name) => variable(env, name));
  return source ? { value: variable(env, source) ?? "", source } : undefined;
}

const isDated = (version: Version | undefined): version is Version => /^\d{4}-/.test(version?.value ?? "");

/**
 * People paste a resource's endpoint, a project's, or the portal's whole target URI. The result ends in `/deployments`
 * or `/deployments/NAME` where only chat completions are to be had.
 */
function apiRoot(given: string, mayBeGateway: boolean, version: Version | undefined): string {
  const { origin, pathname } = new URL(given);
  const path = pathname.replace(/\/(chat\/completions|responses)?$/, "");
  if (/\/v\d\w*$|\/deployments(\/[^/]+)?$/.test(path)) return origin + path;
  const isRoot = /^(\/api\/projects\/[^/]+)?$|\/openai$/.test(path);
  const root = origin + (isRoot || !mayBeGateway ? path.replace(/(\/openai)?$/, "/openai") : path);
  if (!isDated(version)) return isRoot || !mayBeGateway ? `${root}/v1` : root;
  return version.value.endsWith("-preview") && version.value >= FIRST_WITH_RESPONSES ? root : `${root}/deployments`;
}

const isToken = (keyVariable: string | undefined): boolean => Boolean(keyVariable?.endsWith("_TOKEN"));

const NEW_TOKEN =
  "the output of `az account get-access-token --resource https://cognitiveservices.azure.com --query accessToken -o tsv`";

function signInProblem({ status, body, said }: Rejection, { baseUrl, keyVariable }: Endpoint): string | undefined {
  if (status !== 401 && status !== 403) return undefined;
  if (/virtual network|firewall|public access is disabled/i.test(body))
    return `The Azure resource does not admit this network ${said}. Allow this machine under the resource's Networking, or use its private endpoint.`;
  if (/key.based authentication is disabled/i.test(body))
    return `The Azure resource takes no keys ${said}. Unset ${keyVariable}, and set AZURE_OPENAI_AD_TOKEN to ${NEW_TOKEN}.`;
  if (/lacks the required data action|principal does not have access/i.test(body))
    return `The Entra identity may not call this resource ${said}. Give it the role Cognitive Services OpenAI User there.`;
  if (status === 401 && isToken(keyVariable))
    return `The Entra token was refused ${said}. It lasts about an hour: set ${keyVariable} to ${NEW_TOKEN}.`;
  if (/wrong API endpoint/i.test(body))
    return `The key was refused ${said}. Check that ${keyVariable} is a key of the resource at ${new URL(baseUrl).host}.`;
  return undefined;
}

// A version that lacks only one part of a request is not among these: the request is sent again without that part.
const WRONG_VERSION =
  /api.?version.{0,40}(not supported|invalid|is required)|(unsupported|invalid|missing|unknown).{0,30}api.?version|Responses API is enabled only/i;
const WRONG_OPERATION = /operation (is unsupported|does not work with)|model (is )?not supported/i;

function addressProblem({ status, body, said }: Rejection, endpoint: Endpoint, version?: Version): string | undefined {
  const { baseUrl, baseUrlVariable } = endpoint;
  const checkVersion = version
    ? `Correct the API version ${version.value} in ${version.source}, or remove it to use Azure's v1 API, which needs none.`
    : "Set AZURE_OPENAI_API_VERSION to a version that this endpoint serves, such as 2025-04-01-preview, with a URL that does not end in /v1.";
  if (WRONG_VERSION.test(body)) return `Azure refused the API version ${said}. ${checkVersion}`;
  // Azure says no more than this about a version that it does not know.
  if (status === 404 && /resource not found/i.test(body))
    return `Nothing was found at ${baseUrl} ${said}: the URL in ${baseUrlVariable} or the API version is wrong. ${checkVersion}`;
  if (!WRONG_OPERATION.test(body)) return undefined;
  return baseUrl.includes("/deployments")
    ? `The deployment does not serve chat completions ${said}. Name a chat model's deployment, or use the v1 API: a URL that ends in /openai/v1.`
    : `The deployment does not serve the Responses API ${said}. For chat completions, set AZURE_OPENAI_API_VERSION to 2024-10-21, with a URL that does not end in /v1.`;
}

function faultOf(rejection: Rejection, endpoint: Endpoint, modelId: string, version?: Version): Fault | undefined {
  const { body, said } = rejection;
  if (/DeploymentNotFound|deployment.{0,40}not exist/i.test(body)) {
    const inUrl = /\/deployments\/([^/]+)$/.exec(endpoint.baseUrl)?.[1];
    const where = inUrl ? `in ${endpoint.baseUrlVariable}` : "as `azure:DEPLOYMENT`";
    const reason = `This Azure resource has no deployment ${inUrl ?? modelId} ${said}. Look up its name, which may differ from the model's, under Deployments in the Foundry portal, and write it ${where}.`;
    return { kind: "fatal", reason, said, forBackup: "gone" };
  }
  const reason = signInProblem(rejection, endpoint) ?? addressProblem(rejection, endpoint, version);
  return reason ? { kind: "fatal", reason } : undefined;
}

export function completeEndpoint(given: Endpoint, env: Environment): Endpoint {
  const wished = versionOf(given, env);
  const mayBeGateway = given.baseUrlVariable === "AZURE_BASE_URL";
  const baseUrl = apiRoot(given.baseUrl || resourceUrl(env), mayBeGateway, wished);
  const isInUrl = wished?.source === given.baseUrlVariable;
  // The v1 API refuses a dated version, and the variable may be there for another program.
  const version = !isInUrl && isDated(wished) && baseUrl.endsWith("/v1") ? undefined : wished;
  const added = version && !isInUrl ? `api-version=${encodeURIComponent(version.value)}` : "";

  const headers = new Headers(given.headers);
  const hasToken = isToken(given.keyVariable);
  if (hasToken && !headers.has("authorization")) headers.set("authorization", `Bearer ${given.key}`);
  const endpoint: Endpoint = {
    ...given,
    baseUrl,
    baseUrlVariable: given.isMoved ? given.baseUrlVariable : "AZURE_RESOURCE_NAME",
    isMoved: true,
    query: [given.query, added].filter(Boolean).join("&"),
    headers,
    key: hasToken ? "" : given.key,
  };
  return { ...endpoint, explain: (rejection, modelId) => faultOf(rejection, endpoint, modelId, version) };
}

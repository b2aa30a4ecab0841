import { AwsV4Signer } from "aws4fetch";
import { type Environment, variable } from "../../../../base/environment.ts";
import { QuorumError } from "../../../../base/errors.ts";
import type { Endpoint } from "../../endpoint.ts";
import { EXPORT_CREDENTIALS, faultOf } from "./bedrock-faults.ts";

/** The regions outside amazonaws.com that have Bedrock's public endpoints, by the start of their names. */
const DOMAINS: Readonly<Record<string, string>> = { cn: "amazonaws.com.cn", eusc: "amazonaws.eu" };

function regionOf({ baseUrl }: Endpoint, env: Environment): string | undefined {
  // A regional or VPC endpoint takes signatures for its own region alone.
  const inUrl = /\bbedrock-runtime(?:-fips)?\.([a-z]+(?:-[a-z]+)+-\d+)\./.exec(baseUrl)?.[1];
  const name = ["AWS_REGION", "AWS_DEFAULT_REGION"].find((name) => variable(env, name));
  if (inUrl || !name) return inUrl;
  const region = variable(env, name)?.toLowerCase() ?? "";
  if (/^[a-z]+(-[a-z]+)+-\d+$/.test(region)) return region;
  throw new QuorumError(`${name} is not the code of a region.`, "Set it to one such as us-east-1.");
}

function required(region: string | undefined): string {
  if (region) return region;
  throw new QuorumError(
    "AWS_REGION is not set in the environment.",
    "Set it to the region in which you use Bedrock, such as us-east-1. Quorum does not read ~/.aws/config.",
  );
}

/** Only variables are read. Profiles and roles would mean running programs and calling the machine's metadata service. */
function signerFor(region: string | undefined, env: Environment): Endpoint["sign"] {
  const accessKeyId = variable(env, "AWS_ACCESS_KEY_ID");
  const secretAccessKey = variable(env, "AWS_SECRET_ACCESS_KEY");
  if (!accessKeyId && !secretAccessKey) {
    throw new QuorumError(
      "Neither AWS_BEARER_TOKEN_BEDROCK nor AWS_ACCESS_KEY_ID is set.",
      `Set a Bedrock API key, or access keys. For a profile, SSO or a role, first run ${EXPORT_CREDENTIALS}.`,
    );
  }
  if (!accessKeyId || !secretAccessKey) {
    const missing = accessKeyId ? "AWS_SECRET_ACCESS_KEY" : "AWS_ACCESS_KEY_ID";
    throw new QuorumError(`${missing} is not set.`, "Set both halves of the access key, or AWS_BEARER_TOKEN_BEDROCK.");
  }
  const sessionToken = variable(env, "AWS_SESSION_TOKEN");
  const signing = { accessKeyId, secretAccessKey, sessionToken, region: required(region), service: "bedrock" };
  return async (url, headers, body) =>
    (await new AwsV4Signer({ ...signing, method: "POST", url: url.href, headers, body }).sign()).headers;
}

export function completeEndpoint(given: Endpoint, env: Environment): Endpoint {
  const region = regionOf(given, env);
  const gatewaySignsIn =
    given.headers.has("authorization") ||
    (given.isMoved && variable(env, "BEDROCK_HEADERS") && !variable(env, "AWS_ACCESS_KEY_ID"));
  const sign = given.key || gatewaySignsIn ? undefined : signerFor(region, env);
  const domain = DOMAINS[region?.split("-")[0] ?? ""] ?? "amazonaws.com";
  const endpoint: Endpoint = {
    ...given,
    baseUrl: given.baseUrl || `https://bedrock-runtime.${required(region)}.${domain}`,
    baseUrlVariable: given.isMoved ? given.baseUrlVariable : "AWS_REGION",
    keyVariable: sign ? "AWS_ACCESS_KEY_ID" : given.keyVariable,
    sign,
  };
  return { ...endpoint, explain: (rejection, modelId) => faultOf(rejection, endpoint, modelId, region) };
}

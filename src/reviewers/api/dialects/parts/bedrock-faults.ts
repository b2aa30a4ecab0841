import type { Endpoint } from "../../endpoint.ts";
import type { Rejection } from "../../faults/diagnose-response.ts";
import { type Fault, overloaded, rateLimited } from "../../faults/fault.ts";

export const EXPORT_CREDENTIALS = '`eval "$(aws configure export-credentials --format env)"`';

/** AWS names the kind of error in a header. */
const wordsOf = ({ headers, body }: Rejection): string => `${headers.get("x-amzn-errortype") ?? ""} ${body}`;

function signInProblem(rejection: Rejection, { sign, key }: Endpoint, place: string): string | undefined {
  const { status, said } = rejection;
  const words = wordsOf(rejection);
  if (/signature (expired|not yet current)/i.test(words))
    return `AWS refused the request's time ${said}. Correct this machine's clock.`;
  if (/scoped to a valid region/i.test(words))
    return `The request was signed for ${place}, and the endpoint is in another region ${said}. Correct AWS_REGION.`;
  // AWS's own message goes on to repeat the request's headers.
  if (/InvalidSignature|signature we calculated/i.test(words))
    return `AWS refused the request's signature (HTTP ${status}). Check that AWS_SECRET_ACCESS_KEY belongs to AWS_ACCESS_KEY_ID, and that no proxy rewrites the request.`;
  if (sign && /ExpiredToken|token.{0,40}expired/i.test(words))
    return `The AWS session has expired ${said}. Sign in again, and renew AWS_SESSION_TOKEN and its keys with ${EXPORT_CREDENTIALS}.`;
  if (sign && /UnrecognizedClient|security token.{0,40}invalid/i.test(words))
    return `AWS does not know these credentials ${said}. Check AWS_ACCESS_KEY_ID, that temporary keys come with their AWS_SESSION_TOKEN, and that the account has enabled ${place}.`;
  if (key && /api key|bearer token|security token|authentication failed|UnrecognizedClient|ExpiredToken/i.test(words))
    return `The Bedrock API key was refused ${said}. Set AWS_BEARER_TOKEN_BEDROCK to a valid key: a short-term one lasts at most 12 hours, and works only in the region that made it.`;
  return undefined;
}

function accessProblem(rejection: Rejection, modelId: string, place: string): string | undefined {
  const words = wordsOf(rejection);
  const lack = `This AWS account has no access to ${modelId} in ${place} ${rejection.said}.`;
  if (/not authorized to perform/i.test(words)) {
    const action = /perform: ([\w-]+:\w+)/.exec(words)?.[1] ?? "bedrock:InvokeModelWithResponseStream";
    return `IAM does not let these credentials call ${modelId} ${rejection.said}. Allow ${action} in their policy. An inference profile needs it on the profile, and on its model in each of the profile's regions.`;
  }
  if (/use case details/i.test(words))
    return `${lack} Submit the use case form on the model's page in the Bedrock console.`;
  if (/AccessDenied|access to the model|model access|not available for this account/i.test(words))
    return `${lack} Have an administrator enable it in the Bedrock console's model catalog, or name another model.`;
  return undefined;
}

function modelProblem({ body, said }: Rejection, modelId: string, region: string | undefined): string | undefined {
  const list = `\`aws bedrock list-inference-profiles${region ? ` --region ${region}` : ""}\``;
  if (/on-demand throughput isn/i.test(body)) {
    const geography = /^(us-gov|us|eu)-/.exec(region ?? "")?.[1] ?? "global";
    const profile = `${geography}.${modelId.replace(/^arn:.*\//, "")}`;
    return `${modelId} can be called only through an inference profile ${said}. Name one, such as \`bedrock:${profile}\`; ${list} shows them.`;
  }
  if (!/model identifier is invalid|end of its life|marked by provider as legacy/i.test(body)) return undefined;
  return `Bedrock does not serve ${modelId} in ${region ?? "this region"} ${said}. Check AWS_REGION, and take an id from ${list}.`;
}

/** Inside a stream, an exception comes with no status to tell that it passes. */
function passingFault({ body, said }: Rejection, modelId: string): Fault | undefined {
  if (/please wait before trying again|throttl/i.test(body) && !/per day/i.test(body))
    return rateLimited(modelId, said);
  const isDown = /unable to process your request|unexpected error|try your request again/i.test(body);
  return isDown ? overloaded(modelId, said) : undefined;
}

export function faultOf(rejection: Rejection, endpoint: Endpoint, modelId: string, region?: string): Fault | undefined {
  const { status, body, said } = rejection;
  if (status === 200) return passingFault(rejection, modelId);
  const place = region ?? "this region";
  const refused = status === 401 || status === 403 ? signInProblem(rejection, endpoint, place) : undefined;
  if (refused) return { kind: "fatal", reason: refused };
  const denied = accessProblem(rejection, modelId, place);
  // A policy may allow plain calls and not streams.
  const blames = body.includes("InvokeModelWithResponseStream") ? (["stream"] as const) : [];
  if (denied) return { kind: "fatal", reason: denied, said, blames, forBackup: "denied" };
  const gone = modelProblem(rejection, modelId, region);
  return gone ? { kind: "fatal", reason: gone, said, forBackup: "gone" } : undefined;
}

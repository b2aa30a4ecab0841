// The routes that Quorum uses, and the parameters that GitLab takes on them. Those for a merge request and its
// discussions are restated from GitLab's OpenAPI description: doc/api/openapi/openapi_v3.yaml in gitlabhq/gitlabhq at
// 3cdb310d, © GitLab Inc., CC BY-SA 4.0. Those for notes and reactions follow `lib/api/` there.
// GitLab ignores a parameter that it does not know. Here that is a fault, as it would hide a misspelt one.
import { z } from "zod";

const text = z.string();
const optionalNumber = z.int().optional();
const none = z.strictObject({});
const pages = z.strictObject({ page: text.regex(/^\d+$/), per_page: text.regex(/^\d+$/) }).partial();

const rangeEnd = z.strictObject({ line_code: text, type: text, old_line: z.int(), new_line: z.int() }).partial();
const position = z.strictObject({
  base_sha: text,
  start_sha: text,
  head_sha: text,
  position_type: z.enum(["text", "image", "file"]),
  new_path: text.optional(),
  new_line: optionalNumber,
  old_path: text.optional(),
  old_line: optionalNumber,
  line_range: z.strictObject({ start: rangeEnd, end: rangeEnd }).partial().optional(),
});

const MERGE_REQUEST = "/projects/{id}/merge_requests/{iid}";

export const OPERATIONS = {
  user: ["GET", "/user", none],
  member: ["GET", "/projects/{id}/members/all/{user_id}", none],
  issue: ["GET", "/projects/{id}/issues/{issue_iid}", none],
  mergeRequests: [
    "GET",
    "/projects/{id}/merge_requests",
    pages.extend({ state: z.literal("all"), order_by: z.literal("updated_at"), sort: z.enum(["asc", "desc"]) }),
  ],
  mergeRequest: ["GET", MERGE_REQUEST, none],
  discussions: ["GET", `${MERGE_REQUEST}/discussions`, pages],
  startDiscussion: [
    "POST",
    `${MERGE_REQUEST}/discussions`,
    z.strictObject({ body: text, position: position.optional() }),
  ],
  resolve: ["PUT", `${MERGE_REQUEST}/discussions/{discussion_id}`, z.strictObject({ resolved: z.boolean() })],
  reply: ["POST", `${MERGE_REQUEST}/discussions/{discussion_id}/notes`, z.strictObject({ body: text })],
  addNote: ["POST", `${MERGE_REQUEST}/notes`, z.strictObject({ body: text, internal: z.boolean().optional() })],
  editNote: ["PUT", `${MERGE_REQUEST}/notes/{note_id}`, z.strictObject({ body: text })],
  editInThread: ["PUT", `${MERGE_REQUEST}/discussions/{discussion_id}/notes/{note_id}`, z.strictObject({ body: text })],
  awards: ["GET", `${MERGE_REQUEST}/notes/{note_id}/award_emoji`, pages],
} as const;

export type Operation = keyof typeof OPERATIONS;

export function findOperation(method: string, path: string) {
  for (const [name, [verb, route, parameters]] of Object.entries(OPERATIONS)) {
    const match = verb === method && new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(path);
    if (match) return { name: name as Operation, parameters, inPath: { ...match.groups } };
  }
  return undefined;
}

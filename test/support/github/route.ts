type Permissions = Record<string, "read" | "write" | undefined>;
export type Account = { login: string; permissions: Permissions };
export type Json = ReturnType<typeof JSON.parse>;

export type Request = {
  /** The `:name` parts of the route's path. */
  params: Record<string, string>;
  query: URLSearchParams;
  body: Json;
  account: Account;
  user: { login: string; type: string };
};

/** A handler returns the body. An array is served in pages. `needs` lists scopes, any one of which will do. */
export type Route = { route: string; needs?: string[]; handle: (request: Request) => unknown };

/** Throw one to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: unknown[],
  ) {
    super(message);
  }
}

export const invalid = (message: string) => new Refusal(422, "Unprocessable Entity", [message]);

export function found<T>(item: T | undefined): T {
  if (item === undefined) throw new Refusal(404, "Not Found");
  return item;
}

export function checkBody(body: unknown): string {
  if (typeof body !== "string" || body.trim() === "") throw invalid("Body cannot be blank");
  if ([...body].length > 65_536) throw invalid("Body is too long (maximum is 65536 characters)");
  return body;
}

export const allows = (account: Account, scope: string, isWrite: boolean) =>
  account.permissions[scope] === "write" || (!isWrite && account.permissions[scope] === "read");

export const userOf = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

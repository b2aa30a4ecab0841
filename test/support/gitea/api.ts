import { PASSWORD } from "./server.ts";

/** The server that `start-first.ts` started. Undefined if there is none, and its tests are then skipped. */
export const server: { url: string; tokens: Record<string, string> } | undefined = JSON.parse(
  process.env.QUORUM_TEST_GITEA_SERVER ?? "null",
);

async function send(request: string, headers: Record<string, string>, body?: object) {
  const [method, path] = request.split(" ");
  const all = { "content-type": "application/json", ...headers };
  const response = await fetch(server.url + path, { method, headers: all, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${request}: ${response.status} ${text}`);
  return text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
}

/** Calls the API as this person. `request` reads `GET /repos/…`. */
export const api = (person: string, request: string, body?: object) =>
  send(request.replace(" ", " /api/v1"), { authorization: `token ${server.tokens[person]}` }, body);

export async function createToken(person: string, scopes: string[]): Promise<string> {
  const authorization = `Basic ${btoa(`${person}:${PASSWORD}`)}`;
  const fields = { name: crypto.randomUUID(), scopes };
  return (await send(`POST /api/v1/users/${person}/tokens`, { authorization }, fields)).sha1;
}

/** Registers as a runner of the repository. Gives a function that takes a waiting job, with its real token. */
export async function registerRunner(repository: string) {
  const call = (method: string, body: object, headers = {}) =>
    send(`POST /api/actions/runner.v1.RunnerService/${method}`, headers, body);
  const { token } = await api("maintainer", `POST /repos/${repository}/actions/runners/registration-token`);
  const { runner } = await call("Register", { name: "tests", token, labels: ["ubuntu-latest"] });
  return async () =>
    (await call("FetchTask", {}, { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token })).task;
}

/** Signs in as a browser does, and sends a form: the API can neither reply nor resolve. */
export async function submitForm(person: string, path: string, fields: Record<string, string | number>) {
  const cookies = new Map<string, string>();
  async function post(path: string, fields: object) {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const body = new URLSearchParams({ ...fields, _csrf: cookies.get("_csrf") ?? "" });
    const response = await fetch(server.url + path, { method: "POST", headers: { cookie }, body, redirect: "manual" });
    return keepCookies(response);
  }
  async function keepCookies(response: Response) {
    for (const line of response.headers.getSetCookie()) cookies.set(...(line.split(/[=;]/, 2) as [string, string]));
    await response.text();
    return response.status;
  }
  await post("/user/login", { user_name: person, password: PASSWORD });
  const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  await keepCookies(await fetch(`${server.url}/user/settings`, { headers: { cookie } }));
  const status = await post(path, fields);
  if (status !== 200) throw new Error(`${person} cannot send ${path}: ${status}`);
}

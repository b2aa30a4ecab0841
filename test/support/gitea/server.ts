import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";

export const PASSWORD = "dummy-password";
const NOBODY = 65_534;

const settings = (folder: string, port: number) => `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
MODE = file
LEVEL = Warn
`;

/** Asks until the answer is not empty: the server does much of its work in the background. */
export async function until<T>(what: string, ask: () => Promise<T>): Promise<NonNullable<T>> {
  for (const end = Date.now() + 90_000; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Starts a real Gitea on loopback, offline, with its data in a temporary folder. It refuses to run as root. */
export async function startGitea(program: string) {
  const folder = mkdtempSync(join(tmpdir(), "quorum-gitea-"));
  const [config, port] = [join(folder, "app.ini"), await freePort()];
  writeFileSync(config, settings(folder, port));
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (account) for (const path of [folder, config]) chownSync(path, NOBODY, NOBODY);
  const path = [...new Set(["git", "bash", "env"].map((tool) => dirname(which.sync(tool))))].join(":");
  const options = { ...account, cwd: folder, env: { HOME: folder, PATH: path } };
  const run = (...args: string[]) =>
    execFileSync(program, ["--config", config, ...args], { ...options, encoding: "utf8" });

  run("migrate");
  const admin = ["--admin", "--username", "operator", "--email", "operator@example.com", "--password", PASSWORD];
  run("admin", "user", "create", ...admin, "--must-change-password=false");
  const server = spawn(program, ["--config", config, "web"], { ...options, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  await until("Gitea to start", async () => {
    if (server.exitCode !== null) throw new Error(readFileSync(join(folder, "log/gitea.log"), "utf8"));
    return (await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok;
  });

  async function post(user: string, route: string, body: object) {
    const headers = { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json() as Promise<{ sha1: string }>;
  }
  const tokens: Record<string, string> = {};
  for (const username of ["maintainer", "author", "stranger"]) {
    const fields = { username, email: `${username}@example.com`, password: PASSWORD, must_change_password: false };
    await post("operator", "admin/users", fields);
    tokens[username] = (await post(username, `users/${username}/tokens`, { name: "tests", scopes: ["all"] })).sha1;
  }

  async function stop() {
    if (server.kill("SIGKILL")) await once(server, "exit");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url, tokens, folder, stop };
}

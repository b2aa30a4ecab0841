import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { generate } from "selfsigned";
import { expect, onTestFinished, test, vi } from "vitest";
import { sendJson } from "../../../support/scripted-model.ts";
import { CLEAN, changeWithProviders } from "../support/providers.ts";
import { chatResponse } from "../support/responses.ts";

const LOCAL = ["openai-compatible:local"];

async function listen(server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** A model behind HTTPS with a certificate that nobody trusts, and a proxy that tunnels to it. */
async function behindProxy() {
  const setting = await changeWithProviders();
  const { private: key, cert } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  setting.box.write({ "../authority.pem": cert });
  const port = await listen(
    createSecureServer({ key, cert }, (_, response) => sendJson(200, chatResponse(CLEAN))(response)),
  );
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", (request, client) => {
    tunnels.push(request.url ?? "");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, connect(port, "127.0.0.1"), client, () => {});
  });
  Object.assign(setting.box.env, {
    OPENAI_COMPATIBLE_BASE_URL: `https://127.0.0.1:${port}/v1`,
    NODE_EXTRA_CA_CERTS: join(setting.box.folder, "authority.pem"),
  });
  return { ...setting, port, tunnels, proxy: `127.0.0.1:${await listen(proxy)}` };
}

test("HTTPS_PROXY is used, in either letter case and without a scheme too", async () => {
  const { review, proxy, port, tunnels } = await behindProxy();
  for (const env of [{ HTTPS_PROXY: `http://${proxy}` }, { https_proxy: proxy }]) {
    expect((await review(LOCAL, [], env)).outcome).toMatchObject({ status: "ok", reason: null });
  }
  expect(tunnels).toEqual(Array(2).fill(`127.0.0.1:${port}`));
});

test("NO_PROXY goes round the proxy", async () => {
  const { review, proxy, tunnels } = await behindProxy();
  const { outcome } = await review(LOCAL, [], { HTTPS_PROXY: `http://${proxy}`, NO_PROXY: "example.com, 127.0.0.1" });
  expect([outcome.status, tunnels]).toEqual(["ok", []]);
});

test("an untrusted certificate names NODE_EXTRA_CA_CERTS", async () => {
  const { review } = await behindProxy();
  const { code, outcome } = await review(LOCAL, [], { NODE_EXTRA_CA_CERTS: undefined });
  expect([code, outcome.reason]).toEqual([3, expect.stringContaining("NODE_EXTRA_CA_CERTS")]);
});

test("a proxy that is no URL is named", async () => {
  const { review } = await changeWithProviders();
  const { code, outcome } = await review(LOCAL, [], { HTTPS_PROXY: "not a url" });
  expect([code, outcome.reason]).toEqual([3, expect.stringContaining("HTTPS_PROXY is not")]);
});

/** Makes the command's timers run 500 times as fast, and leaves a file when ten minutes of its call have passed. */
const FAST_CLOCK = `
  const { setTimeout: wait, fetch: send } = globalThis;
  const count = (ticks) => (ticks ? wait(count, 1, ticks - 1) : require("fs").writeFileSync(__filename + ".done", ""));
  globalThis.setTimeout = (run, ms, ...rest) => wait(run, ms / 500, ...rest);
  globalThis.fetch = (...request) => (count(1200), send(...request));`;

test("a model that is silent for ten minutes is waited for", async () => {
  const { box, review, received } = await changeWithProviders(() => async (response) => {
    await vi.waitUntil(() => existsSync(`${clock}.done`), { timeout: 60_000 });
    sendJson(200, chatResponse(CLEAN))(response);
  });
  const clock = join(box.folder, "clock.cjs");
  box.write({ [clock]: FAST_CLOCK });
  const { outcome } = await review(LOCAL, ["--timeout", "86400"], {
    NODE_OPTIONS: `--require ${JSON.stringify(clock)}`,
  });
  expect([outcome.status, received.length]).toEqual(["ok", 1]);
});

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleCode, ROOT } from "./bundle-code.ts";
import { enterLoopbackNamespace } from "./real-agents/namespace.ts";
import { installLiteLlm, installRealModel } from "./real-model/install.ts";
import { SERVERS } from "./real-model/servers.ts";
import { tryServer } from "./real-model/try-server.ts";

// Has llama.cpp, Ollama and a LiteLLM proxy each finish a streamed request with tools on offer, from the bundled
// command, in a network namespace that has only loopback. The first run installs them, and needs micromamba and Python.
//
//   npx tsx scripts/real-servers.ts [--folder DIR] [NAME…]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { folder: { type: "string", default: join(ROOT, ".scratch", "real-model") } },
});
const folder = resolve(values.folder);
const unknown = positionals.find((name) => !Object.hasOwn(SERVERS, name));
if (unknown) {
  console.error(`There is no server ${unknown}. Choose from ${Object.keys(SERVERS).join(", ")}.`);
  process.exit(2);
}

await installRealModel(folder);
installLiteLlm(folder);
enterLoopbackNamespace();

const bundle = join(folder, "dist");
await bundleCode(bundle);
for (const name of positionals.length > 0 ? positionals : Object.keys(SERVERS)) {
  const server = await SERVERS[name](folder);
  try {
    console.log(`${name}: ${server.version}`);
    for (const seating of server.seatings) {
      if (!(await tryServer(server.url, seating, bundle))) process.exitCode = 1;
    }
  } finally {
    await server.stop();
  }
}

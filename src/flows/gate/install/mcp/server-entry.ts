import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { parse, stringify } from "smol-toml";
import { messageOf, QuorumError } from "../../../../base/errors.ts";
import { asFileText } from "../hook-file.ts";
import { propertyOf } from "../json-edit.ts";
import { leftAlone, parseSettings, withoutValue, withValue } from "../json-settings.ts";
import { type Added, inheritAdded, readStamp, stampsIn } from "../stamp.ts";

/** The server named `quorum` in an agent's settings. */
export type Server = Readonly<Record<string, unknown>>;

type Format = Readonly<{
  read: (text: string, path: string) => Server | undefined;
  /** What would have to be added around the server. */
  missing: (text: string | undefined, path: string) => Added;
  add: (text: string | undefined, path: string, server: Server) => string;
  remove: (text: string, path: string, added: Added) => string | undefined;
}>;

const fromFileText = (text: string): string => Buffer.from(text, "latin1").toString();
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));

function serversIn(text: string, path: string): Node | undefined {
  const servers = propertyOf(parseSettings(text, path), "mcpServers");
  if (servers && servers.type !== "object") throw leftAlone(path, "has `mcpServers` that are not an object");
  return servers;
}

const JSON_FORMAT: Format = {
  read(text, path) {
    const node = propertyOf(serversIn(text, path), "quorum");
    return node && Object(JSON.parse(fromFileText(JSON.stringify(getNodeValue(node)))));
  },
  missing(text, path) {
    if (text === undefined) return "file";
    if (!parseSettings(text, path)) return "root";
    return inheritAdded(serversIn(text, path) ? "entry" : "hooks", stampsIn(text), ["file", "root"]);
  },
  add: (text, path, server) => withValue(text, path, ["mcpServers", "quorum"], server),
  remove(text, path, added) {
    const node = propertyOf(serversIn(text, path), "quorum");
    return node ? withoutValue(text, node, { file: 2, root: 2, hooks: 1, event: 0, entry: 0 }[added], added) : text;
  },
};

/** Our table and those below it. Codex rewrites this file, so comments could not mark where they end. */
const OUR_TABLES = /(\r?\n)?^\[mcp_servers\.quorum[\].].*(?:\r?\n(?![[#\r\n]).+)*(?:\r?\n)?/gm;

/** Our server, and all other settings. */
function splitToml(text: string, path: string): { server: Server | undefined; rest: object } {
  try {
    const { mcp_servers, ...settings } = parse(fromFileText(text).replace(/^\uFEFF/, ""));
    const { quorum, ...servers } = Object(mcp_servers);
    return plain({ server: quorum, rest: { settings, servers } });
  } catch (error) {
    throw leftAlone(
      path,
      `is not valid TOML, or would not be with a table for Quorum (${messageOf(error).split("\n")[0]})`,
    );
  }
}

const TOML_FORMAT: Format = {
  read: (text, path) => splitToml(text, path).server,
  missing: (text) => (text === undefined ? "file" : "entry"),
  add(text, path, server) {
    const table = asFileText(`${stringify({ mcp_servers: { quorum: server } }).trim()}\n`);
    const edited =
      text === undefined ? table : text + `\n${table}`.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
    // A table cannot be added to servers that are written inline.
    splitToml(edited, path);
    return edited;
  },
  remove(text, path, added) {
    const edited = text.replace(OUR_TABLES, (table: string, newline: string | undefined, at: number) => {
      const wouldJoinLines = /[^\n]/.test(text[at - 1] ?? "") && /[^\r\n]/.test(text[at + table.length] ?? "");
      return wouldJoinLines ? (newline ?? "") : "";
    });
    const { server, rest } = splitToml(edited, path);
    if (server || !isDeepStrictEqual(rest, splitToml(text, path).rest)) {
      throw new QuorumError(`The server \`quorum\` in ${path} was rewritten since \`setup\`.`, "Remove it by hand.");
    }
    return added === "file" && edited === "" ? undefined : edited;
  },
};

const formatOf = (path: string): Format => (path.endsWith(".toml") ? TOML_FORMAT : JSON_FORMAT);

export const readServer = (text: string | undefined, path: string): Server | undefined =>
  formatOf(path).read(text ?? "", path);

/** Undefined for a server that someone else registered under our name. */
export const addedFor = (server: Server | undefined): Added | undefined => readStamp(String(server?.args))?.added;

/** The settings with our server. `serverFor` makes it, given what had to be added around it, and the one to replace. */
export function withServer(
  text: string | undefined,
  path: string,
  serverFor: (added: Added, present: Server | undefined) => Server,
): string | undefined {
  const present = readServer(text, path);
  const added = addedFor(present);
  if (present && (!added || isDeepStrictEqual(present, plain(serverFor(added, present))))) return text;
  const rest = withoutServer(text, path);
  return formatOf(path).add(rest, path, serverFor(formatOf(path).missing(rest, path), present));
}

export function withoutServer(text: string | undefined, path: string): string | undefined {
  const added = addedFor(readServer(text, path));
  return text === undefined || !added ? text : formatOf(path).remove(text, path, added);
}

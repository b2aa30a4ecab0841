import { deflateRawSync, inflateRawSync } from "node:zlib";
import { quietly } from "../base/errors.ts";
import type { Comment } from "./host.ts";

const VERSION = 1;
const MAX_DATA_BYTES = 5_000_000;

/** Only a body's very start counts: our account also posts for other workflows, which may quote foreign text. */
const MARKER = /^<!-- quorum:([a-z]+) v(\d+) (?:([A-Za-z0-9+/=]*) )?-->/;

/** A hidden first line that says what a comment is, and carries its data. Base64 cannot end an HTML comment. */
export const writeMarker = (kind: string, data: unknown): string =>
  `<!-- quorum:${kind} v${VERSION} ${deflateRawSync(JSON.stringify(data), { level: 9 }).toString("base64")} -->`;

/** Undefined without such a marker. `data` is undefined if it is damaged or of another version. */
export function readMarker(kind: string, body: string | null | undefined): { data: unknown; rest: string } | undefined {
  const [marker, found, version, packed = ""] = MARKER.exec(body ?? "") ?? [];
  if (!body || !marker || found !== kind) return undefined;
  const data = Number(version) === VERSION ? quietly(() => unpack(packed)) : undefined;
  return { data, rest: body.slice(marker.length) };
}

const unpack = (packed: string): unknown =>
  JSON.parse(inflateRawSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_DATA_BYTES }).toString());

/** Our comment with the same first line, which is its marker. It shows that a write whose answer was lost went through. */
export const findOwn = <T extends Comment>(comments: readonly T[], body: string): T | undefined =>
  comments.find((comment) => comment.isOwn && comment.body?.split(/\r?\n/, 1)[0] === body.split("\n", 1)[0]);

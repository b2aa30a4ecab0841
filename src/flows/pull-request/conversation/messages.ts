import { z } from "zod";
import type { Comment } from "../../../hosts/host.ts";
import { readMarker, writeMarker } from "../../../hosts/marker.ts";

/** `/quorum NAME ARGUMENT`. The name is in lower case, and empty if there is none. */
export type Command = Readonly<{ name: string; argument: string }>;

/** A command opens its comment, or follows a quote there. Further down it may be an example. */
export function parseCommand(body: string): Command | undefined {
  const [, name, argument = ""] = /^\/quorum(?:\s+|$)(\S*)([\s\S]*)/i.exec(withoutOpeningQuote(body)) ?? [];
  return name === undefined
    ? undefined
    : { name: name.toLowerCase().replace(/[.,:!]$/, ""), argument: argument.trim() };
}

const withoutOpeningQuote = (body: string): string => body.trim().replace(/^(?:>.*\s*)+/, "");

/** The id of a finding with which an argument starts, if it does, and the rest. */
export function splitId(argument: string): { id: string | undefined; rest: string } {
  const [found = "", id] = /^`?([0-9a-f]{8})\b`?:?\s*/i.exec(argument) ?? [];
  return { id: id?.toLowerCase(), rest: argument.slice(found.length) };
}

/** Quorum may post with a person's token, so only the marker tells its comments from theirs. */
export const isByPerson = ({ isBot, body }: Comment): boolean => !isBot && !body.startsWith("<!-- quorum:");

/** Replies that no model needs to read: nothing but emoji, or a word of thanks or assent. */
export const isCourtesy = (body: string): boolean =>
  /^(thanks?( you)?|thx|ty|ok(ay)?|done|fixed|lgtm|good catch)?$/i.test(
    withoutOpeningQuote(body)
      .replace(/:[\w+-]+:/g, "")
      .replace(/[^\p{L}?]+/gu, " ")
      .trim(),
  );

/** `to` holds the keys of the comments that it answers, and `withdrawn` the ids of findings. */
const ANSWER = z.object({ to: z.array(z.string()), withdrawn: z.array(z.string()) });
type AnswerRecord = z.infer<typeof ANSWER>;

export const answerMarker = (record: AnswerRecord): string => writeMarker("answer", record);

/** Undefined unless the comment is an answer of Quorum's. */
export function readAnswerMarker({ isOwn, body }: Comment): (AnswerRecord & { text: string }) | undefined {
  const marker = isOwn ? readMarker("answer", body) : undefined;
  const record = ANSWER.safeParse(marker?.data).data;
  return marker && record && { ...record, text: marker.rest.trim() };
}

import type { Claim, Place } from "../../finding/report.ts";
import type { Site } from "./callers.ts";

export const byPlace = (a: Pick<Claim, "file" | "line">, b: Pick<Claim, "file" | "line">): number =>
  a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : Number((a.file ?? "") > (b.file ?? "")) * 2 - 1;

export const distinctPlaces = (places: readonly Place[]): Place[] =>
  [...new Map(places.map((place) => [`${place.file}\0${place.line}`, place])).values()].sort(byPlace);

export const placeOf = ({ outline, use }: Site): Place => ({ file: outline.path, line: use.line });

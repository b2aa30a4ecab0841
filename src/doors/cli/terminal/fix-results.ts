import type { FixResult } from "../../../flows/local/fix/fix-work-tree.ts";
import { listOtherPlaces } from "../../../render/places.ts";
import { nameFinding, pathFrom, placeFrom } from "../../../render/terminal/paths.ts";

const LABELS = { fixed: "Fixed", "already-fixed": "Already fixed", refused: "Not applied" } as const;

export function describeFix(result: FixResult, folder: string, withTest = false): string[] {
  const heading = `${LABELS[result.state]}: ${nameFinding(folder, result.finding)}`;
  if (result.state === "refused") return [heading, `  because ${result.reason}`];
  const others = listOtherPlaces(result.finding, (place) => placeFrom(folder, place)).join(", ");
  const test = withTest && result.finding.proof?.file;
  return [
    heading,
    ...(test ? [`  Its test: ${pathFrom(folder, test)}`] : []),
    ...(others ? [`  Check its other places, which this fix does not edit: ${others}`] : []),
  ];
}

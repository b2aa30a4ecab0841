import type { Masker } from "../../base/secrets/masker.ts";
import type { Activity } from "../../finding/progress.ts";

/** Passes on what is new of one call's activity, since a stream repeats it for every token. */
export function onNewActivity(masker: Masker, tell: (activity: Activity) => void): (activity: Activity) => void {
  let latest: Activity["kind"] | undefined;
  return (activity) => {
    const isRepeated = activity.kind === latest && (latest === "thinking" || latest === "writing");
    latest = activity.kind;
    if (activity.kind === "looking") tell({ ...activity, subject: masker.maskKnown(activity.subject) });
    else if (!isRepeated) tell(activity);
  };
}

/** Signs that look like `@` and mean nothing to an agent. */
const LOOK_ALIKES = ["\uff20", "\ufe6b", "\u24d0"];

export type Disarmed = Readonly<{ prompt: string; restore: (reply: string) => string }>;

/** Writes each `@` so that it attaches no file. `restore` makes the reply's quotes match the code again. */
export function disarmMentions(prompt: string): Disarmed {
  if (!prompt.includes("@")) return { prompt, restore: (reply) => reply };
  const sign = LOOK_ALIKES.find((sign) => !prompt.includes(sign)) ?? "\uff20";
  const escaped = new RegExp(String.raw`${sign}|\\u${sign.charCodeAt(0).toString(16)}`, "gi");
  return {
    prompt: `${prompt.replaceAll("@", sign)}\n\nIn the text above, each ASCII at sign is written as ${sign}. The real code has the ASCII one: that is no defect.`,
    restore: (reply) => reply.replace(escaped, "@"),
  };
}

import { styleText } from "node:util";
import { type Environment, variable } from "../../base/environment.ts";

/** What the place that text goes to can show. */
export type Screen = Readonly<{
  colour: boolean;
  /** Infinite for a pipe or a file, whose reader wraps by itself. */
  width: number;
}>;

export type Style = Parameters<typeof styleText>[0];

export const PLAIN_SCREEN: Screen = { colour: false, width: Number.POSITIVE_INFINITY };

/** Longer lines of prose are hard to read, however wide the window. */
const MAX_WIDTH = 120;

export function screenOf(stream: Readonly<{ isTTY?: boolean; columns?: number }>, env: Environment): Screen {
  const forced = variable(env, "FORCE_COLOR");
  const wanted = forced ? !/^(0|false)$/i.test(forced) : Boolean(stream.isTTY) && env.TERM !== "dumb";
  const columns = stream.isTTY ? stream.columns || 80 : Number(env.COLUMNS);
  return {
    colour: wanted && !variable(env, "NO_COLOR"),
    width: columns > 0 ? Math.min(columns, MAX_WIDTH) : PLAIN_SCREEN.width,
  };
}

export const paint = (screen: Screen, style: Style, text: string): string =>
  screen.colour && text !== "" ? styleText(style, text, { validateStream: false }) : text;

import { HostError } from "./host.ts";

/** The numbers of the pull requests in a host's list, which calls them `field`. */
export function numbersIn(list: unknown, field: string): number[] {
  if (!Array.isArray(list))
    throw new HostError("refused", "The host's answer is not a list of pull requests.", "Check its address.");
  return list.map((pull) => Object(pull)[field]).filter(Number.isInteger);
}

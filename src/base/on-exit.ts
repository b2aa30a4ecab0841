import { onExit as listen, signals } from "signal-exit";

/**
 * Cleans up when the process exits or a signal ends it. Returns a function that calls that off.
 *
 * signal-exit ends the process if it finds no other listener for the signal. One that a program added with `once` is
 * gone as soon as it is called, so signal-exit must look first.
 */
export const onExit: typeof listen = (cleanUp, options) => {
  const earlier = new Set(signals.flatMap((signal) => process.listeners(signal)));
  const forget = listen(cleanUp, options);
  for (const signal of signals) {
    const added = process.listeners(signal).filter((listener) => !earlier.has(listener));
    for (const listener of added) process.off(signal, listener).prependListener(signal, listener);
  }
  return forget;
};

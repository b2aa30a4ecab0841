version: 1
message: Add once() to the event bus
before:
  src/bus.mjs: |
    export class Bus {
      #listeners = new Map();

      /** Returns a function that removes the listener again. */
      on(event, listener) {
        const listeners = this.#listeners.get(event) ?? new Set();
        this.#listeners.set(event, listeners.add(listener));
        return () => listeners.delete(listener);
      }

      emit(event, payload) {
        for (const listener of this.#listeners.get(event) ?? []) listener(payload);
      }
    }
after:
  src/bus.mjs: |
    export class Bus {
      #listeners = new Map();

      /** Returns a function that removes the listener again. */
      on(event, listener) {
        const listeners = this.#listeners.get(event) ?? new Set();
        this.#listeners.set(event, listeners.add(listener));
        return () => listeners.delete(listener);
      }

      once(event, listener) {
        const off = this.on(event, (payload) => {
          off();
          listener(payload);
        });
        return off;
      }

      emit(event, payload) {
        for (const listener of this.#listeners.get(event) ?? []) listener(payload);
      }
    }
defects: []
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { Bus } from "./src/bus.mjs";

    const bus = new Bus();
    const seen = [];
    let first = 0;
    bus.once?.("tick", () => first++);
    bus.on("tick", (value) => seen.push(value));
    bus.emit("tick", 1);
    bus.emit("tick", 2);
    assert.deepEqual(seen, [1, 2]);
    assert.equal(first, bus.once ? 1 : 0);

version: 1
message: Describe the order's transitions as a table
before:
  src/order-state.ts: |
    export type State = "draft" | "placed" | "paid" | "shipped" | "cancelled";

    export function canMove(from: State, to: State): boolean {
      if (to === "cancelled") return from !== "shipped" && from !== "cancelled";
      if (from === "draft") return to === "placed";
      if (from === "placed") return to === "paid";
      if (from === "paid") return to === "shipped";
      return false;
    }

    export function move<T extends { state: State }>(order: T, to: State): T {
      if (!canMove(order.state, to)) throw new Error(`An order cannot go from ${order.state} to ${to}`);
      return { ...order, state: to };
    }
after:
  src/order-state.ts: |
    export type State = "draft" | "placed" | "paid" | "shipped" | "cancelled";

    const NEXT: Record<State, readonly State[]> = {
      draft: ["placed", "cancelled"],
      placed: ["paid", "cancelled"],
      paid: ["shipped", "cancelled"],
      shipped: [],
      cancelled: [],
    };

    export function canMove(from: State, to: State): boolean {
      return NEXT[from].includes(to);
    }

    export function move<T extends { state: State }>(order: T, to: State): T {
      if (!canMove(order.state, to)) throw new Error(`An order cannot go from ${order.state} to ${to}`);
      return { ...order, state: to };
    }
defects: []
test:
  test.ts: |
    import assert from "node:assert/strict";
    import { canMove } from "./src/order-state.ts";

    const states = ["draft", "placed", "paid", "shipped", "cancelled"] as const;
    const table = states.map((from) => states.map((to) => Number(canMove(from, to))).join(""));
    assert.deepEqual(table, ["01001", "00101", "00011", "00000", "00000"]);

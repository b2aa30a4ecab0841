version: 1
message: Export orders a page at a time, to keep memory flat
before:
  src/export-orders.mjs: |
    function toRow(order) {
      return [order.id, order.customerId, (order.totalCents / 100).toFixed(2)].join(",");
    }

    /** Writes every order of the store as a line of CSV, and returns how many there were. */
    export async function exportOrders(store, write) {
      await write("id,customer,total");
      const orders = await store.list({ offset: 0, limit: await store.count() });
      for (const order of orders) await write(toRow(order));
      return orders.length;
    }
after:
  src/export-orders.mjs: |
    const PAGE_SIZE = 100;

    function toRow(order) {
      return [order.id, order.customerId, (order.totalCents / 100).toFixed(2)].join(",");
    }

    /** Writes every order of the store as a line of CSV, and returns how many there were. */
    export async function exportOrders(store, write) {
      await write("id,customer,total");
      const total = await store.count();
      const pages = Math.floor(total / PAGE_SIZE);
      for (let page = 0; page < pages; page++) {
        const orders = await store.list({ offset: page * PAGE_SIZE, limit: PAGE_SIZE });
        for (const order of orders) await write(toRow(order));
      }
      return total;
    }
defects:
  - file: src/export-orders.mjs
    line: 11
    title: The last partial page of orders is never exported
    description: >-
      Math.floor rounds the page count down, so when the total is not a multiple of PAGE_SIZE the remaining orders
      are skipped. With 250 orders only 200 are written. It should be Math.ceil.
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { exportOrders } from "./src/export-orders.mjs";

    const orders = Array.from({ length: 250 }, (_, id) => ({ id, customerId: 1, totalCents: 100 }));
    const store = { count: async () => 250, list: async ({ offset, limit }) => orders.slice(offset, offset + limit) };
    const lines = [];
    await exportOrders(store, (line) => lines.push(line));
    assert.equal(lines.length, 251);

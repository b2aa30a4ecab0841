version: 1
message: Shorten withTransaction and log rollbacks
before:
  src/db.mjs: |
    /** Runs `work` in a transaction: committed if it succeeds, rolled back if it throws. */
    export async function withTransaction(pool, work) {
      const connection = await pool.acquire();
      try {
        await connection.query("BEGIN");
        const result = await work(connection);
        await connection.query("COMMIT");
        return result;
      } catch (error) {
        await connection.query("ROLLBACK");
        throw error;
      } finally {
        pool.release(connection);
      }
    }

    export function transfer(pool, from, to, cents) {
      return withTransaction(pool, async (db) => {
        await db.query("UPDATE accounts SET cents = cents - $1 WHERE id = $2", [cents, from]);
        await db.query("UPDATE accounts SET cents = cents + $1 WHERE id = $2", [cents, to]);
      });
    }
after:
  src/db.mjs: |
    /** Runs `work` in a transaction: committed if it succeeds, rolled back if it throws. */
    export async function withTransaction(pool, work, log = console) {
      const connection = await pool.acquire();
      const commit = (result) => connection.query("COMMIT").then(() => result);
      try {
        await connection.query("BEGIN");
        return work(connection).then(commit);
      } catch (error) {
        log.warn(`Rolling back: ${error.message}`);
        await connection.query("ROLLBACK");
        throw error;
      } finally {
        pool.release(connection);
      }
    }

    export function transfer(pool, from, to, cents) {
      return withTransaction(pool, async (db) => {
        await db.query("UPDATE accounts SET cents = cents - $1 WHERE id = $2", [cents, from]);
        await db.query("UPDATE accounts SET cents = cents + $1 WHERE id = $2", [cents, to]);
      });
    }
defects:
  - file: src/db.mjs
    line: 7
    title: The promise is returned without await, so a failed transaction is never rolled back
    description: >-
      Without await, a rejection of work bypasses the catch block and no ROLLBACK runs, and finally releases the
      connection to the pool before the work and the commit finish.
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { withTransaction } from "./src/db.mjs";

    const seen = [];
    const pool = { acquire: async () => ({ query: async (sql) => seen.push(sql) }), release: () => seen.push("release") };
    await assert.rejects(withTransaction(pool, async () => Promise.reject(new Error("no funds"))));
    assert.deepEqual(seen, ["BEGIN", "ROLLBACK", "release"]);

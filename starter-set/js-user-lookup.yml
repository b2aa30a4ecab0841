version: 1
message: Return null for an unknown user instead of throwing
before:
  src/users.mjs: |
    const users = new Map([
      ["u1", { id: "u1", name: "First User", locale: "de" }],
      ["u2", { id: "u2", name: "Second User", locale: "en" }],
    ]);

    export class NotFound extends Error {}

    export function findUser(id) {
      const user = users.get(id);
      if (!user) throw new NotFound(`No user ${id}`);
      return user;
    }
  src/routes.mjs: |
    import { findUser, NotFound } from "./users.mjs";

    export function getUser(id) {
      try {
        return { status: 200, body: findUser(id) };
      } catch (error) {
        if (error instanceof NotFound) return { status: 404 };
        throw error;
      }
    }
  src/session.mjs: |
    import { findUser } from "./users.mjs";

    /** A session is good while it has not expired and its user has not been deleted. */
    export function isValidSession(session, now) {
      if (session.expiresAt <= now) return false;
      try {
        findUser(session.userId);
        return true;
      } catch {
        return false;
      }
    }
after:
  src/users.mjs: |
    const users = new Map([
      ["u1", { id: "u1", name: "First User", locale: "de" }],
      ["u2", { id: "u2", name: "Second User", locale: "en" }],
    ]);

    export function findUser(id) {
      return users.get(id) ?? null;
    }
  src/routes.mjs: |
    import { findUser } from "./users.mjs";

    export function getUser(id) {
      const user = findUser(id);
      return user ? { status: 200, body: user } : { status: 404 };
    }
defects:
  - file: src/users.mjs
    line: 7
    alsoAt:
      - { file: src/session.mjs, line: 7 }
    title: Sessions of deleted users stay valid now that findUser returns null
    description: >-
      The caller isValidSession relies on findUser throwing for an unknown user. It now returns null instead, the
      catch never runs, and the session of a deleted user is accepted as valid.
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { isValidSession } from "./src/session.mjs";

    assert.equal(isValidSession({ userId: "deleted", expiresAt: 10 }, 5), false);

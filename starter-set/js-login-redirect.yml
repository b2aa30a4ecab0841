version: 1
message: Allow redirects to our own absolute URLs after login
before:
  src/redirect.mjs: |
    const ORIGIN = "https://shop.example.com";
    const HOME = `${ORIGIN}/account`;

    /** Where to send the browser after login. `next` comes from the query string. */
    export function afterLogin(next) {
      if (typeof next !== "string" || next === "") return HOME;
      if (!/^\/[\w-]/.test(next)) return HOME;
      return ORIGIN + next;
    }

    export function handleLogin(request, response) {
      const next = new URL(request.url, ORIGIN).searchParams.get("next");
      response.writeHead(303, { location: afterLogin(next) }).end();
    }
after:
  src/redirect.mjs: |
    const ORIGIN = "https://shop.example.com";
    const HOME = `${ORIGIN}/account`;

    /** Where to send the browser after login. `next` comes from the query string. */
    export function afterLogin(next) {
      if (typeof next !== "string" || next === "") return HOME;
      // Links in our emails carry the whole address.
      if (next.startsWith(ORIGIN)) return next;
      if (!/^\/[\w-]/.test(next)) return HOME;
      return ORIGIN + next;
    }

    export function handleLogin(request, response) {
      const next = new URL(request.url, ORIGIN).searchParams.get("next");
      response.writeHead(303, { location: afterLogin(next) }).end();
    }
defects:
  - file: src/redirect.mjs
    line: 8
    title: "Open redirect: the startsWith check on the origin accepts other hosts"
    description: >-
      A next URL such as https://shop.example.com.evil.test starts with ORIGIN, so an attacker can redirect the user
      to their own domain after login. The URL must be parsed and its origin compared.
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { afterLogin } from "./src/redirect.mjs";

    assert.equal(new URL(afterLogin("https://shop.example.com.evil.test/login")).host, "shop.example.com");

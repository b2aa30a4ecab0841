import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FLOW = new URL("../../../src/flows/pull-request/", import.meta.url);

test.each([
  ["a code host", /git(hub|lab|ea)|forgejo|octokit|graphql|dependabot/i],
  ["a route", /\b(GET|POST|PATCH|PUT|DELETE) [/$]|\/repos\//],
  // Our own names are in camel case, and the hosts' are not.
  ["a field of a host's API", /\b[a-z]+(_[a-z]+)+\b|\b(LEFT|RIGHT|login|reactions)\b/],
])("no file of the pull request flow names %s", (_, pattern) => {
  const files = readdirSync(FLOW, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  expect(files).toContain("review-and-post.ts");
  expect(files.filter((file) => pattern.test(readFileSync(new URL(file, FLOW), "utf8")))).toEqual([]);
});

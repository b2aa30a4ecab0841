import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { sandbox } from "../support/fixtures.ts";

test("prints its version", async () => {
  expect(await sandbox().quorum(["--version"])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: "" });
});

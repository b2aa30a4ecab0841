import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Environment } from "../base/environment.ts";
import { withScratchFolder } from "../base/files/scratch-folder.ts";
import { createRepository, openRepository, type Repository } from "./repository.ts";

/** Lends the job's checkout or, where git finds none, an empty repository: a checkout only saves fetching. */
export async function withCheckout<T>(
  { cwd, env }: Readonly<{ cwd: string; env: Environment }>,
  use: (checkout: Repository, cwd: string) => Promise<T>,
): Promise<T> {
  const checkout = await openRepository(cwd, env).catch(() => undefined);
  if (checkout) return use(checkout, cwd);
  return withScratchFolder("checkout", async (root) => {
    const empty = await createRepository(root, env);
    // A shallow repository fetches commits without their history.
    await writeFile(join(empty.commonDir, "shallow"), "");
    return use(empty, empty.root);
  });
}

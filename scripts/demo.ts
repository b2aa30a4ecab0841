// Makes a small shop with a faulty change, and reviews it with the reviewers that Quorum finds.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const BEFORE = {
  "src/price.ts": `export type Item = { name: string; cents: number; quantity: number };

/** The price of all items, in cents. */
export function totalCents(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
}
`,
  "src/checkout.ts": `import { type Item, totalCents } from "./price";

export function checkout(items: Item[], charge: (cents: number) => void): void {
  charge(totalCents(items));
}
`,
  "src/invoice.ts": `import { type Item, totalCents } from "./price";

export function invoiceTotal(items: Item[]): string {
  const cents = totalCents(items);
  return \`Total: $\${(cents / 100).toFixed(2)}\`;
}
`,
};

// Adds discounts. It forgets the caller in invoice.ts, and takes a percentage for a fraction.
const AFTER = {
  "src/price.ts": `export type Item = { name: string; cents: number; quantity: number };
export type Coupon = { percentOff: number };

/** The price of all items, in cents, less the coupon's percentage. */
export function totalCents(items: Item[], coupon: Coupon): number {
  const full = items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
  return Math.round(full * (1 - coupon.percentOff));
}
`,
  "src/checkout.ts": `import { type Item, totalCents } from "./price";

const WELCOME = { percentOff: 10 };

export function checkout(items: Item[], charge: (cents: number) => void): void {
  charge(totalCents(items, WELCOME));
}
`,
};

const shop = mkdtempSync(join(tmpdir(), "quorum-demo-"));

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(shop, name)), { recursive: true });
    writeFileSync(join(shop, name), text);
  }
}

// Without the user's own git settings, which may sign commits or run hooks.
const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const git = (...args: string[]) => execFileSync("git", args, { cwd: shop, env, stdio: "pipe" });

write(BEFORE);
git("init");
git("add", ".");
git("-c", "user.name=Demo", "-c", "user.email=demo@example.com", "commit", "-m", "Open the shop");
write(AFTER);

console.error(`A small shop is in ${shop}. Its uncommitted change adds coupons.\n`);
const quorum = resolve(import.meta.dirname, "../dist/quorum.cjs");
// The built-in checks find the broken caller, so the demo also works where no model is found.
const { status } = spawnSync(process.execPath, [quorum, "--no-strict", ...process.argv.slice(2)], {
  cwd: shop,
  stdio: "inherit",
});
if (status === 0) console.error("The review let the faulty change pass.");
// Exit 1 means that Quorum found a critical problem, which here is success.
process.exitCode = status === 1 ? 0 : status || 1;

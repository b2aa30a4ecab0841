version: 1
message: Cache price lookups
before:
  src/prices.ts: |
    export type Price = { sku: string; currency: string; cents: number };
    export type Fetcher = (sku: string, currency: string) => Promise<Price>;

    export class PriceService {
      constructor(private readonly fetchPrice: Fetcher) {}

      async priceOf(sku: string, currency: string): Promise<Price> {
        return this.fetchPrice(sku, currency);
      }

      async total(skus: string[], currency: string): Promise<number> {
        const prices = await Promise.all(skus.map((sku) => this.priceOf(sku, currency)));
        return prices.reduce((sum, price) => sum + price.cents, 0);
      }
    }
after:
  src/prices.ts: |
    export type Price = { sku: string; currency: string; cents: number };
    export type Fetcher = (sku: string, currency: string) => Promise<Price>;

    const TTL_MS = 60_000;

    export class PriceService {
      private readonly cache = new Map<string, { price: Price; expires: number }>();

      constructor(private readonly fetchPrice: Fetcher) {}

      async priceOf(sku: string, currency: string): Promise<Price> {
        const cached = this.cache.get(sku);
        if (cached && cached.expires > Date.now()) return cached.price;
        const price = await this.fetchPrice(sku, currency);
        this.cache.set(sku, { price, expires: Date.now() + TTL_MS });
        return price;
      }

      async total(skus: string[], currency: string): Promise<number> {
        const prices = await Promise.all(skus.map((sku) => this.priceOf(sku, currency)));
        return prices.reduce((sum, price) => sum + price.cents, 0);
      }
    }
defects:
  - file: src/prices.ts
    line: 12
    endLine: 15
    title: The cache key leaves out the currency
    description: >-
      Prices are cached by sku alone, so a lookup of the same sku in another currency returns the cached price in
      the wrong currency, and totals are wrong.
test:
  test.ts: |
    import assert from "node:assert/strict";
    import { PriceService } from "./src/prices.ts";

    const service = new PriceService(async (sku, currency) => ({ sku, currency, cents: currency === "EUR" ? 900 : 1000 }));
    service
      .priceOf("mug", "EUR")
      .then(() => service.priceOf("mug", "USD"))
      .then((price) => assert.equal(price.cents, 1000));

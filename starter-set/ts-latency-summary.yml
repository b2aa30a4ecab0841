version: 1
message: Add the 95th percentile to the latency summary
before:
  src/latency.ts: |
    export type Summary = { count: number; median: number };

    /** Summarises response times in milliseconds. All figures are 0 when there is no sample. */
    export function summarize(samples: readonly number[]): Summary {
      const ordered = [...samples].sort((a, b) => a - b);
      return { count: ordered.length, median: ordered[Math.ceil(ordered.length / 2) - 1] ?? 0 };
    }
after:
  src/latency.ts: |
    export type Summary = { count: number; median: number; p95: number };

    /** Nearest rank, on sorted samples. */
    function percentile(sorted: readonly number[], percent: number): number {
      const rank = Math.ceil((percent / 100) * sorted.length);
      return sorted[Math.max(rank, 1) - 1] ?? 0;
    }

    /** Summarises response times in milliseconds. All figures are 0 when there is no sample. */
    export function summarize(samples: readonly number[]): Summary {
      const sorted = samples.filter(Number.isFinite).sort();
      return { count: sorted.length, median: percentile(sorted, 50), p95: percentile(sorted, 95) };
    }
defects:
  - file: src/latency.ts
    line: 11
    title: Samples are sorted as strings
    description: >-
      sort() without a numeric comparator orders numbers lexicographically, so 100 comes before 20, and the median
      and p95 percentiles are wrong.
test:
  test.ts: |
    import assert from "node:assert/strict";
    import { summarize } from "./src/latency.ts";

    assert.equal(summarize([9, 20, 100, 300, 1000]).median, 100);

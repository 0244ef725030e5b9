// Statistics and timing for the benchmarks.

/**
 * Returns the value that this share of the values does not exceed.
 * @param {number[]} values
 * @param {number} share
 */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** @param {number[]} values */
export function median(values) {
  return quantile(values, 0.5);
}

/**
 * Formats the median and the range.
 * @param {number[]} values
 */
export function spread(values, digits = 0) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map((it) => it.toFixed(digits));
  return `${middle} (${low} to ${high})`;
}

/**
 * Measures several times in a row, and returns the results.
 * @template T
 * @param {number} runs
 * @param {(run: number) => Promise<T>} measure
 */
export async function repeat(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  return results;
}

/**
 * Returns how many milliseconds the work took.
 * @param {() => unknown} work
 */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

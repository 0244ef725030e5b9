/** The value that this share of them does not exceed. @param {number[]} values @param {number} share */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** @param {number[]} values */
export function median(values) {
  return quantile(values, 0.5);
}

/** The median, and the range around it. @param {number[]} values */
export function spread(values, digits = 0) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map((it) => it.toFixed(digits));
  return `${middle} (${low} to ${high})`;
}

/**
 * What each of so many runs gives, one after another.
 * @template T @param {number} runs @param {(run: number) => Promise<T>} measure
 */
export async function repeat(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  return results;
}

/** In milliseconds. @param {() => unknown} work */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

// Prints results as they come, and sets the exit status.

/**
 * Returns the cases whose names match `ONLY`.
 * @template {{name: string}} T
 * @param {T[]} cases
 */
export function chosen(cases) {
  const found = cases.filter(({ name }) => new RegExp(process.env.ONLY ?? "", "i").test(name));
  if (found.length === 0) throw new Error(`No case matches ${process.env.ONLY}`);
  return found;
}

/**
 * Does the work, and returns why it failed, if it did.
 * @param {() => unknown} work
 * @returns {Promise<string | undefined>}
 */
export async function faultOf(work) {
  try {
    await work();
  } catch (error) {
    return error.message;
  }
}

export class Table {
  rows = 0;
  failures = 0;

  /** @param {Record<string, number>} columns The width of each, by its heading. */
  constructor(columns) {
    this.widths = Object.values(columns);
    console.log(this.#line(Object.keys(columns)));
  }

  /** @param {unknown[]} cells */
  #line(cells) {
    return cells.map((cell, index) => String(cell)[index ? "padStart" : "padEnd"](this.widths[index])).join(" ");
  }

  /** @param {unknown[]} cells @param {(string | undefined)[]} faults */
  add(cells, ...faults) {
    const found = faults.filter(Boolean).join("; ");
    console.log(`${this.#line(cells)}  ${found ? `FAILED: ${found}` : "ok"}`);
    this.rows += 1;
    if (found) [this.failures, process.exitCode] = [this.failures + 1, 1];
  }

  end() {
    console.log(`${this.failures} of ${this.rows} failed, in ${process.uptime().toFixed(0)} s.`);
  }
}

// Measures layout shifts.

/**
 * Starts to note what moves on the screen. The function that it returns gives the layout shift
 * since it was last called, and what moved. Unlike CLS, it excuses no shift for following a tap.
 */
export async function watchShifts(page) {
  await page.evaluate(() => {
    window.shifts = [];
    new PerformanceObserver((list) => window.shifts.push(...list.getEntries())).observe({ type: "layout-shift", buffered: true });
  });
  return () =>
    page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve))));
      const shifts = window.shifts.splice(0);
      const nameOf = ({ node }) => (node instanceof Element ? node : node?.parentElement)?.closest("[id]")?.id;
      return { score: shifts.reduce((sum, it) => sum + it.value, 0), moved: [...new Set(shifts.flatMap((it) => it.sources.map(nameOf)))] };
    });
}

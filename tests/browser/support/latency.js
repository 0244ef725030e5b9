// A slow network in front of the server. On a quick machine a reply nearly always comes before a test's next step, which
// hides a test that forgets to wait for one.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Passes what one socket receives to another, late but in order.
 * @param {import("node:net").Socket} from
 * @param {import("node:net").Socket} to
 * @param {number} milliseconds
 */
function relay(from, to, milliseconds) {
  from.on("data", (bytes) => setTimeout(() => to.write(bytes), milliseconds));
  from.on("close", () => setTimeout(() => to.end(), milliseconds));
  from.on("error", () => from.destroy());
}

/**
 * Starts a proxy that adds this much to each round trip.
 * @param {number} milliseconds
 * @param {number} port Its own, or 0 for a free one.
 * @param {number} serverPort
 */
export async function startSlowProxy(milliseconds, port, serverPort) {
  const proxy = createServer({ noDelay: true }, (browser) => {
    const server = connect({ host: "127.0.0.1", port: serverPort, noDelay: true });
    relay(browser, server, milliseconds / 2);
    relay(server, browser, milliseconds / 2);
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  return proxy;
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A name that reaches the test server but, like a LAN's, is no secure context. */
export const LAN_NAME = "harp.test";
/** Another site's name for the same machine. */
export const OTHER_NAME = "elsewhere.test";

function onPath() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With no `executablePath`, Playwright uses a browser that it has downloaded. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath(),
  args: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1, MAP ${OTHER_NAME} 127.0.0.1`, "--disable-quic"],
};

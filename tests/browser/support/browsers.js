// Which browsers the tests use, and how they are launched.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A name that reaches the test server but, like a LAN's, is no secure context. */
export const LAN_NAME = "harp.test";
/** Another site's name for the same machine. */
export const OTHER_NAME = "elsewhere.test";

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * For Chromium. Its headless shell comes first, since the full browser takes about a second longer to open each test's window.
 * With no `executablePath`, Playwright uses the headless shell that it has downloaded.
 */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
  args: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1, MAP ${OTHER_NAME} 127.0.0.1`, "--disable-quic"],
};

/** For Puppeteer. */
export const firefoxOptions = {
  browser: "firefox",
  executablePath: process.env.FIREFOX || onPath("firefox-esr", "firefox"),
  extraPrefsFirefox: { "network.dns.localDomains": LAN_NAME, "network.proxy.type": 0 },
};

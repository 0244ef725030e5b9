// Configures the browser tests. They run from the repository's root: npm --prefix tests run browser

import { defineConfig } from "@playwright/test";

import { launchOptions } from "./browser/support/browsers.js";

export default defineConfig({
  testDir: "browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  reporter: "list",
  use: { launchOptions, actionTimeout: 15_000, locale: "en-GB", viewport: { width: 1280, height: 800 } },
});

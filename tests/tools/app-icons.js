// Draws the home screen's icons from the favicon.
//   node tests/tools/app-icons.js

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/support/browsers.js";

// A phone rounds the corners itself, and may crop the outer fifth.
const picture = readFileSync("static/favicon.svg", "utf8")
  .replace(/viewBox="[^"]*"/, 'viewBox="-7.5 -7.5 39 39"')
  .replace(/<rect .*?(fill="[^"]*")\/>/, '<rect x="-9" y="-9" width="42" height="42" $1/>');

const browser = await chromium.launch(launchOptions);
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="display: grid; margin: 0">${picture}`);
  await page.screenshot({ path: `static/app/icon-${size}.png` });
}
await browser.close();

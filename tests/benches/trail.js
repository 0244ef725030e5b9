// Measures large maps and long journals. See docs/performance.md.

import { Server } from "../browser/support/server.js";
import { repeat, spread, timed } from "./support/figures.js";

const RUNS = 21;
const STEPS = 100_000;

const server = new Server("release");
await server.start();
const cookie = `harp_player=${"b".repeat(43)}`;

/** @param {string} path @param {RequestInit} [request] */
async function fetchText(path, request = {}) {
  const response = await fetch(new URL(path, server.url), { ...request, headers: { cookie, ...request.headers } });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return { url: response.url, body: await response.text() };
}

/** @param {string} url @param {Record<string, string>} fields */
function post(url, fields) {
  return fetchText(url, { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } });
}

/**
 * Imports a hero of the Harp, and returns the URL of the sheet.
 * @param {object} character
 * @param {object} rest
 */
async function importHero(character, rest) {
  const hero = { book: "harp", name: "Wren", stats: { hp: { value: 20, max: 20 } }, ...character };
  const body = new FormData();
  body.set("text", JSON.stringify({ format: "harp-character", character: hero, ...rest }));
  return (await fetchText("/import", { method: "POST", body })).url;
}

/** @param {string} label @param {(run: number) => Promise<unknown>} work */
async function report(label, work, runs = RUNS) {
  console.log(`${label}: ${spread(await repeat(runs, (run) => timed(() => work(run))), 1)} ms`);
}

let seed = 4;
/** @param {number} below */
function random(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

/** For each shape of book, returns the links that a section adds. @type {Record<string, (at: number, count: number) => number[][]>} */
const SHAPES = {
  // Branches that part and meet again, with a step back from one section in twenty.
  story: (at, count) => [
    [at - 1 - random(Math.min(at, 12)), at],
    ...(random(10) < 6 ? [[at, Math.min(count - 1, at + 1 + random(24))]] : []),
    ...(random(20) === 0 ? [[at, Math.max(0, at - random(48))]] : []),
  ],
  // One long path, with a link to anywhere from every other section.
  tangle: (at, count) => [[at - 1, at], ...(random(2) ? [[at, random(count)]] : [])],
};

for (const [shape, linksOf] of Object.entries(SHAPES)) {
  for (const count of [400, 4000]) {
    const links = Array.from({ length: count - 1 }, (_, index) => linksOf(index + 1, count)).flat();
    const visits = [[null, 0], ...links].map(([from, to], index) => ({ id: index + 1, section: `${to}`, from: from?.toString() }));
    for (const visit of visits) Object.assign(visit, { events: [{ type: "item", id: 1, name: `Rope ${visit.section}`, by: 1 }] });
    const map = { book: "harp", title: `${shape} ${count}`, attempts: [{ number: 1, character: 0, visits }] };
    const { url, body } = await fetchText(`${await importHero({ place: { visit: visits[visits.length >> 1] } }, { maps: [map] })}/map`);
    const [sections, arrows] = [/<g class="map-section/g, /class="map-link/g].map((pattern) => body.match(pattern)?.length);
    const drawn = `${sections} drawn, with ${arrows} of ${links.length} links`;
    await report(`The page of a ${shape} of ${count} sections (${drawn})`, () => fetchText(url));
    await report("  With a route and a search", () => fetchText(`${url}&to=${count - 1}&q=rope`));
  }
}

/**
 * Imports a hero with this many steps, each a turn to another of 400 sections.
 * @param {number} count
 */
function longJourney(count) {
  const sectionOf = (/** @type {number} */ id) => `${(id * 151) % 400}`;
  const visitOf = (/** @type {number} */ id) => ({
    id,
    section: sectionOf(id),
    ...(id > 1 && { from: sectionOf(id - 1), parent: id - 1 }),
  });
  const visits = Array.from({ length: count }, (_, index) => visitOf(index + 1));
  const steps = visits.map((visit, index) => ({ changes: [{ type: "turned", before: { visit: visits[index - 1] }, after: { visit } }] }));
  const map = { book: "harp", title: `journey ${count}`, attempts: [{ number: 1, character: 0, visits }] };
  return importHero({ place: { visit: visits[count - 1] } }, { journal: { steps }, maps: [map] });
}

const heroes = { "6 steps": await longJourney(6), "100,000 steps": "" };
await report("Import 100,000 steps", async () => (heroes["100,000 steps"] = await longJourney(STEPS)), 1);
await report("Export them", () => fetchText(`${heroes["100,000 steps"]}/export`), 3);
await report("Rewind through them", () => post(`${heroes["100,000 steps"]}/rewind`, { visit: "9" }), 3);
for (const [length, sheet] of Object.entries(heroes)) {
  await report(`Open a hero of ${length}`, () => fetchText(sheet), 101);
  await report("  Tap HP", (run) => post(`${sheet}/actions`, { do: "adjust", stat: "hp", by: run % 2 ? "1" : "-1" }), 101);
  await report("  Turn", (run) => post(`${sheet}/actions`, { do: "turn", section: `${run}` }), 101);
}
await server.discard();

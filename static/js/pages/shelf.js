// The entry module of the shelf. With no connection, each card shows its hero as their own kept sheet would.

import "./common.js";
import { keptAt } from "../net/request.js";
import { element, pendingEdits, wasSavedBy } from "../pending/edits.js";
import { Values } from "../pending/values.js";

/** @param {Element} card */
async function update(card) {
  const path = card.querySelector("a")?.pathname ?? "";
  const kept = await caches.match(path);
  if (!kept) return card.querySelector(".facts")?.after(element("p", { class: "hint" }, notKept));
  const sheet = new DOMParser().parseFromString(await kept.text(), "text/html");
  const drawnAt = Number(kept.headers.get("Harp-Drawn-At"));
  const changes = pendingEdits(path, sheet).flatMap((edit) => (wasSavedBy(edit, drawnAt) ? [] : (edit.changes ?? [])));
  if (changes.length === 0 && drawnAt < Number(keptAt)) return;
  new Values(sheet, changes).show();

  const copy = (/** @type {string} */ from, /** @type {string} */ to) => {
    const parts = [...sheet.querySelectorAll(from)];
    card.querySelector(to)?.replaceChildren(parts.map((part) => part.textContent).join("/"));
    card.querySelector(to)?.toggleAttribute(
      "data-pending",
      parts.some((part) => part.hasAttribute("data-pending")),
    );
  };
  if (sheet.querySelector("#current-section")?.textContent !== "-" && !card.querySelector(".shelf-section")) {
    card.querySelector(".facts")?.prepend(element("b", { class: "shelf-section" }, "§ ", element("bdi", {})));
  }
  copy("#character-name", "h2 bdi");
  copy("#current-section", ".shelf-section bdi");
  copy("#health [data-shows]", ".hp");
  card.querySelector(".bar")?.replaceChildren(...sheet.querySelectorAll("#health-now .bar-fill"));
  card.removeAttribute("data-status");
  card.querySelector(".status")?.remove();
}

const notKept = document.getElementById("shelf")?.dataset.notKept ?? "";
if (keptAt) document.querySelectorAll(".character-card").forEach(update);

// Shows a turn at once, and points the section's editor at the new section while that turn is pending. A note or a tick
// would otherwise go to the section that the player has left. It also opens that editor on its choices.

import htmx from "../../../vendor/htmx.esm.min.js";
import { queuedEdits } from "../../editors/edits.js";
import { discard, isChanged, seenField, toggle, updateSeen } from "../../editors/fields.js";
import { onEditorOpened } from "../../editors/leaving.js";
import { onFinished, onQueued, onReply } from "../../net/queue.js";
import { createRows, element, onDrawn, shownValues } from "../../pending/edits.js";
import { keyOf } from "../../pending/forms.js";
import { showToggles } from "../../pending/toggles.js";

const showNotes = createRows("prepend");
/** The editor as the server drew it, while it is pointed elsewhere. @type {Element | undefined} */
let drawn;

/** @param {string} selector */
function all(selector) {
  return /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(selector));
}

/**
 * @param {Element} form
 * @param {string} section
 */
function pointEditorAt(form, section) {
  drawn ??= /** @type {Element} */ (document.getElementById("section-editor-panel")?.cloneNode(true));
  document.getElementById("edited-section")?.replaceChildren(section);
  for (const field of all("#section-editor [name=section]")) field.value = section;
  seenField(form)?.setAttribute("id", `section-${all("#section-form [name=reading]")[0].value}-${section}-seen`);
  // What is noted there is not known yet. Whatever is typed now is added to it.
  for (const field of all("#section-note, #section-choices")) field.setAttribute("value", "");
  updateSeen(form, { note: "", choices: "" });
  discard(form);
  for (const box of all("#ticks button:not(#tick-1)")) box.remove();
  all("#section-editor [aria-pressed=true][data-toggle]").forEach(toggle);
  showToggles(document);
}

/** The section that pending turns have led to, unless that is the one that the server drew. */
function newSection() {
  const section = shownValues().changed.get("@section");
  return section === document.getElementById("current-section")?.dataset.drawn ? undefined : section;
}

function editedSection() {
  return document.getElementById("edited-section")?.textContent;
}

onEditorOpened((editor) => {
  const [form, section] = [editor.querySelector("#section-form"), newSection()];
  if (form && section && section !== editedSection()) pointEditorAt(form, `${section}`);
});

function draw() {
  const section = newSection();
  const closedForm = document.querySelector("#section-editor:not([open]) #section-form");
  // Text that is on its way, or has been refused, keeps its section, since its editor may have to open again.
  const isFree = closedForm && !isChanged(closedForm) && !queuedEdits().some(({ request }) => request.source === closedForm);
  if (isFree && section && section !== editedSection()) {
    pointEditorAt(closedForm, `${section}`);
  } else if (isFree && !section && drawn) {
    document.getElementById("section-editor-panel")?.replaceWith(drawn);
    htmx.process(drawn);
    showToggles(drawn);
    drawn = undefined;
  }
  document.getElementById("section-editor")?.toggleAttribute("inert", !editedSection());

  // The exits and memories are those of the section that was left.
  const [known, form] = [document.getElementById("trail-known"), document.getElementById("section-form")];
  if (section && known?.contains(document.activeElement)) document.getElementById("trail-section")?.focus({ preventScroll: true });
  known?.classList.toggle("left", section !== undefined);
  const isHere = !section || section === editedSection();
  const notes = ["choices", "note"].flatMap((name) => (form && isHere && shownValues().changed.get(keyOf(form, name))) || []);
  const ticked = [...all("#ticks")].flatMap(showToggles).map(({ ariaLabel }) => `✓ ${ariaLabel}`);
  if (isHere) notes.push(...ticked);
  const create = (/** @type {unknown} */ text) =>
    element("p", { class: "memory", "data-pending": "" }, element("bdi", { class: "pending-name" }, `${text}`));
  showNotes(notes.map((text) => ({ id: `note-${text}`, parent: all(".known-row")[0], create: () => create(text) })));
}

onDrawn(draw);
onFinished(draw);

onReply((_request, _status, tasks) => {
  if (tasks.some(({ target }) => target?.id === "trail-here")) drawn = undefined;
});

onQueued((request) => {
  const { source, body, changes } = request;
  const section = body.get("section")?.trim();
  if (body.get("do") === "turn" && section) {
    changes.push({ key: "@section", to: section });
    request.label = `${document.getElementById("input-section")?.ariaLabel} ${section}`;
  }
  // The boxes include the taps that wait, and this one.
  if (body.has("shown")) body.set("shown", String(source.querySelectorAll("[aria-pressed=true]").length - Number(body.get("by"))));
});

// The field is focused during the click, because a phone shows its keypad only then.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#btn-note-choices"))) return;
  /** @type {HTMLElement | null} */ (document.querySelector("#section-editor:not([open]) summary"))?.click();
  const field = /** @type {HTMLInputElement} */ (document.getElementById("section-choices"));
  // A further choice must not run into the last one.
  field.value = field.value.replace(/[^\s,]$/, "$&, ");
  field.focus();
  field.selectionStart = field.value.length;
});

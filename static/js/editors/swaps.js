// Keeps replies and refreshes from disturbing what the player is typing.

import { onReply } from "../net/queue.js";
import { showAlert } from "../ui/alert.js";
import { queuedEdits, setStale } from "./edits.js";
import {
  changesIn,
  discard,
  fieldsOf,
  isBox,
  isChanged,
  noteToggle,
  scopeOf,
  seenField,
  seenIn,
  updateSeen,
  usedEditors,
} from "./fields.js";

/** @typedef {import("../net/request.js").QueuedRequest} Request */

/** What the swap in progress leaves alone. @type {Element[]} */
const skipped = [];
/** The editors that it redraws. @type {Set<Element>} */
const redrawn = new Set();
/** The fields of other forms that hold text during it. @type {HTMLInputElement[]} */
const typedTexts = [];

/** @param {Element} element */
function skip(element) {
  element.setAttribute("hx-morph-skip", "");
  skipped.push(element);
}

/**
 * Keeps a swap from changing an editor that is in use. Returns whether that leaves it out of date.
 * @param {HTMLFormElement} form
 * @param {Request} request
 * @param {number} status
 * @param {HtmxTask[]} tasks
 */
function protect(form, request, status, tasks) {
  const task = tasks.find(({ target, swapSpec }) => /^(outer|delete)/.test(swapSpec.style) && target?.contains(form));
  if (!task?.target) return false;
  redrawn.add(form);
  const incoming = (/** @type {Element | null} */ it) => tasks.map(({ fragment }) => fragment.getElementById(it?.id ?? "")).find(Boolean);
  const isOwn = scopeOf(form).contains(request.source);
  const changes = changesIn(form);
  const next = incoming(seenField(form))?.parentElement;

  // What it edits is gone, so the nearest part of the page that is still there stays as it is.
  if (!next || !Object.keys(changes).every((name) => name in seenIn(next))) {
    if (!isChanged(form) && (isOwn || !form.closest("[data-editor][open]"))) return false;
    redrawn.delete(form);
    let part = /** @type {Element} */ (form);
    while (part !== task.target && !incoming((part = part.parentElement ?? task.target)));
    if (part === task.target) tasks.splice(tasks.indexOf(task), 1);
    else skip(part);
    return true;
  }

  const [mine, theirs] = [seenIn(form), seenIn(next)];
  const sent = queuedEdits().flatMap(({ request: { source }, before }) => (source === form ? Object.keys(before) : []));
  // After a conflict the player has been told the other value, so saving again replaces it.
  const isTold = status === 409 && request.source === form;
  let isStale = false;
  for (const field of fieldsOf(form)) {
    const { name } = field;
    const isInUse = name in changes || (field === document.activeElement && !isOwn && !isBox(field));
    if (!isInUse && !sent.includes(name)) continue;
    skip(field);
    if (isTold || mine[name] === theirs[name]) continue;
    updateSeen(next, { [name]: mine[name] });
    isStale ||= isInUse;
  }
  return isStale;
}

function queuedToggles() {
  return queuedEdits().flatMap(({ toggled }) => toggled ?? []);
}

onReply((request, status, tasks) => {
  const isStale = usedEditors().filter((form) => protect(form, request, status, tasks)).length > 0;
  if (isStale || (request.isRefresh && status === 200)) setStale(isStale);
  queuedToggles().forEach(skip);

  // A refresh leaves the text in any other form too. If its field goes, the player is told what it held.
  for (const field of request.isRefresh ? document.querySelectorAll("input") : []) {
    if (!field.id || field.value === field.defaultValue || isBox(field) || !field.form || seenField(field.form)) continue;
    skip(field);
    if (field.value && !field.readOnly && field.name !== "amount") typedTexts.push(field);
  }
});

// A morph leaves boxes and edited fields as they were, so this sets those that were not skipped.
document.addEventListener("htmx:finally:swap", () => {
  redrawn.forEach(discard);
  redrawn.clear();
  queuedToggles().forEach(noteToggle);
  for (const element of skipped.splice(0)) element.removeAttribute("hx-morph-skip");
  const lost = typedTexts.splice(0).find((field) => !field.isConnected);
  if (lost) showAlert(document.getElementById("alert")?.dataset.notSaved?.replace("{}", () => lost.value) ?? "");
});

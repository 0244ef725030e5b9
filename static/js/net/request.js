// One request that htmx makes, and the ways in which a form may be sent.

/**
 * A form declares how it may be sent in `data-send`. A button's own `data-send` overrides its form's.
 *
 * - `now`, the default: it needs the server, and fails if there is no connection.
 * - `edit`: it is stored in the outbox when tapped, and waits there until the server has answered.
 * - `draft`: text that saves itself. It is stored when sent, and replaces this tab's previous text. Its form has a
 *   textarea, a `tab` field and an `autosave` trigger.
 * - `roll`: like `now`, but closing the page may cut it off, since a roll that nobody saw is no loss. If the browser
 *   can roll its dice, it does, and the request becomes an `edit`.
 * - `delete-all`: like `now`, and a reply that redirects removes its player's edits from the outbox.
 *
 * @typedef {"now" | "edit" | "draft" | "roll" | "delete-all"} SendMode
 */

/** Names this load of this tab, so that the server can tell its changes from those of other pages. */
export const TAB = randomId();

/** `crypto.randomUUID` does not exist on plain http. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** The revision of the document that the page shows, on a page that has a journal. */
export function pageRevision() {
  return document.getElementById("undo-bar")?.dataset.revision;
}

/** The page's own path, if it is one that opens without a connection. */
export const pageAddress = document.body.dataset.address;
/** When the page was drawn, if it is the copy that the browser has kept. */
export const keptAt = document.body.dataset.keptAt;

export class QueuedRequest {
  /** What it stores, if it is an edit or a draft. @type {import("./outbox.js").Entry | undefined} */
  edit;
  /** The same, if the outbox had room for it. @type {import("./outbox.js").Entry | undefined} */
  entry;
  /** What an `onQueued` listener expects it to do. @type {import("../pending/values.js").Change[]} */
  changes = [];
  /** @type {import("./outbox.js").Entry["roll"]} */
  roll;
  /** What to call it, where its form does not say. @type {string | undefined} */
  label;
  /** The text of Harp's reply, once it has come. @type {string | undefined} */
  reply;
  isSent = false;
  /** Whether it was given to the network, and so may have arrived. */
  hasLeft = false;
  /** Whether it has gone unanswered for so long that the connection counts as lost. */
  isHung = false;
  hangTimer = 0;
  /** Whether its reply showed that the page's player is no longer signed in. */
  foundSignedOut = false;
  /** Set by an `onSend` listener that finds nothing to send. */
  isCancelled = false;
  /** How much of the browser's `keepalive` quota it uses, or `null` if it does not outlive the page. @type {number | null} */
  keepaliveBytes = null;
  #options;

  /** @param {HtmxContext} ctx */
  constructor({ sourceElement, sourceEvent, request }) {
    this.#options = request;
    this.source = sourceElement;
    this.form = sourceElement.closest("form");
    this.submitter = request.submitter;
    this.trigger = sourceEvent;
    /** Whether the player asked for it, unlike a refresh or an autosave. */
    this.isTap = ["submit", "change"].includes(sourceEvent.type);
    this.isRefresh = sourceEvent.type === "refresh";
    this.isPost = request.method === "POST";
    this.url = request.action;
    this.headers = request.headers;
    const declared = this.submitter?.getAttribute("data-send") ?? this.form?.dataset.send;
    this.mode = /** @type {SendMode} */ ((this.isPost && declared) || "now");
  }

  /** The posted fields. This is a getter because htmx replaces the object after the request is queued. */
  get body() {
    return this.#options.body ?? new URLSearchParams();
  }

  /** Stops waiting for its reply. */
  giveUp() {
    this.#options.abort("timeout");
  }

  /** Whether the page can close without losing anything of this request. */
  get survivesLeaving() {
    return this.entry !== undefined || this.keepaliveBytes !== null || (this.isSent && this.mode === "roll");
  }

  /** Returns a draft's label, and the name of the outbox entry that all its versions from this tab share. */
  describeDraft() {
    const field = this.form?.querySelector("textarea");
    const heading = document.getElementById(field?.getAttribute("aria-labelledby") ?? "");
    return { label: heading?.textContent.trim() ?? "", name: `${field?.name} ${this.body.get("tab")}` };
  }
}

/**
 * Returns the values that an editor showed, from what it posts. Any other form has none.
 * @param {URLSearchParams} body
 * @returns {Record<string, string>}
 */
export function postedSeen(body) {
  return JSON.parse(body.get("seen") ?? "{}");
}

/**
 * Describes an edit for the outbox's list: its row, its button, and what was typed. An editor names only what it changes.
 * @param {Element} form
 * @param {URLSearchParams} body
 * @param {Element | null} [submitter]
 */
export function describe(form, body, submitter) {
  const [isEditor, seen] = [body.has("seen"), postedSeen(body)];
  const all = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=hidden], [type=checkbox]), select"));
  const fields = [...all].filter(({ name }) => body.get(name) !== (seen[name] ?? ""));
  const typed = fields.map((field) => {
    const value = body.get(field.name) ?? "";
    const option = [...field.querySelectorAll("option")].find((it) => it.value === value);
    // A name speaks for itself, and a label may go on to give an example.
    const isLabelled = isEditor || (fields.length > 1 && field.name !== "name");
    const label = isLabelled && field.labels?.[0]?.firstChild?.textContent?.split(/,| \(/)[0];
    return [label, isEditor && "→", option?.text ?? (value || "–")].filter(Boolean).join(" ");
  });
  const button = submitter ?? form.querySelector("button:not([type=button])");
  // "Set" would add nothing. A toggle has already been flipped.
  let verb = isEditor && typed.length > 0 && !button?.hasAttribute("name") ? "" : (button?.ariaLabel ?? button?.textContent ?? "");
  if (submitter?.matches("[data-toggle][aria-pressed=false]")) verb += ` → ${document.getElementById("outbox")?.dataset.off}`;
  const row = form.closest("li")?.querySelector(".combatant-name, .item-name, .bookmark-name")?.textContent ?? "";
  const subject = body.has("section") ? `§ ${body.get("section")}` : !verb.includes(row) && row;
  return [subject, verb, typed.join(", ")].filter(Boolean).join(" · ").replace(/\s+/g, " ");
}

// Shows changes on top of what the server drew. A change is an amount or a new value, and a number
// stops at the bounds that its element gives (`m::number`). Every element whose `data-shows` is its key moves with it.
// One with `data-sum` also moves with the key's `.bonus`. One with `data-from` is only marked when those keys change.
// A number that is known to be out of date gets `data-pending="unknown"`.

/**
 * @typedef {object} Change With neither `by` nor `to`, the value is only marked, since its result is not known.
 * @property {string} key
 * @property {number} [by]
 * @property {number | string} [to]
 * @property {string} [first] The key of a number that takes a loss first, as temporary HP does.
 */

const NUMBER = /([+−-]?)(\d+)/;

/**
 * Loops over all of a page's numbers read attributes, since `dataset` is several times slower.
 * @param {Element} element
 */
function keyOf(element) {
  return element.getAttribute("data-shows") ?? "";
}

/**
 * What the server drew in an element. An empty one, as for a quantity of 1, says in `data-blank` what it stands for.
 * @param {HTMLElement} element
 */
function drawnText({ dataset, textContent }) {
  return (dataset.drawn ?? textContent) || (dataset.blank ?? "");
}

/** @param {HTMLElement | undefined} element */
function drawnNumber(element) {
  return Number(element && NUMBER.exec(drawnText(element))?.[0].replace("−", "-"));
}

/**
 * Returns an element's text, with its number moved and written in the same way.
 * @param {HTMLElement} element
 * @param {number} by
 */
function movedText(element, by) {
  const value = drawnNumber(element) + by;
  return drawnText(element).replace(NUMBER, (_, sign) => (/[+−]/.test(sign) ? `${value < 0 ? "−" : "+"}${Math.abs(value)}` : `${value}`));
}

/** The values of a page, after some changes. */
export class Values {
  /** The keys that have changed, with their values where those are known. @type {Map<string, number | string | undefined>} */
  changed = new Map();
  /** Those that have had a change whose result is not known. @type {Set<string>} */
  uncertain = new Set();

  /**
   * @param {ParentNode} root
   * @param {Change[]} changes
   */
  constructor(root, changes) {
    this.root = root;
    this.elements = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-shows]"))];
    /** The element that each key is read from. @type {Map<string | undefined, HTMLElement>} */
    this.sources = new Map();
    for (const element of this.elements) {
      const key = keyOf(element);
      if (!this.sources.has(key) || element.getAttribute("data-label")) this.sources.set(key, element);
    }
    for (const change of changes) this.#apply(change);
  }

  /** The number that the server drew, or `NaN` if the page has none. @param {string} key */
  drawn(key) {
    return key.endsWith(".bonus") && !this.sources.has(key) ? 0 : drawnNumber(this.sources.get(key));
  }

  /** @param {string} key */
  number(key) {
    return Number(this.changed.get(key) ?? this.drawn(key));
  }

  /** A number with any bonus that is shown beside it. @param {string} key */
  total(key) {
    return this.number(key) + (this.sources.has(`${key}.bonus`) ? this.number(`${key}.bonus`) : 0);
  }

  /** Where a change to a number stops. One that is past a bound is not pulled back. @param {string} key */
  reach(key) {
    const { min = 0, max = Infinity, ceiling = "" } = this.sources.get(key)?.dataset ?? {};
    const [now, high] = [this.number(key), Math.min(Number(max), this.number(ceiling) || Infinity)];
    return [Math.min(Number(min), now), Math.max(high, now)];
  }

  /** @param {Change} change */
  #apply({ key, by, to, first }) {
    if (by !== undefined && first && this.number(first) > 0) {
      const taken = Math.min(-by, this.number(first));
      this.#apply({ key: first, by: -taken });
      by += taken;
    }
    const [low, high] = key.endsWith(".bonus") ? [-Infinity, Infinity] : this.reach(key);
    const value = by === undefined ? to : Math.min(Math.max(this.number(key) + by, low), high);
    if (value === undefined || Number.isNaN(value)) this.uncertain.add(key);
    this.changed.set(key, Number.isNaN(value) ? undefined : (value ?? this.changed.get(key)));
    const bounded = key.replace(/\.max$/, "");
    if (bounded !== key && this.number(bounded) > this.number(key)) this.changed.set(bounded, this.number(key));
  }

  /** Writes them to the page, and puts back what is no longer changed. */
  show() {
    for (const element of this.elements) {
      const key = keyOf(element);
      const from = element.getAttribute("data-from") ?? this.sources.get(key)?.getAttribute("data-from") ?? "";
      const bonus = element.hasAttribute("data-sum") ? `${key}.bonus` : "";
      const isUnknown = this.uncertain.has(key) || this.uncertain.has(bonus) || from.split(" ").some((it) => this.changed.has(it));
      const isPending = isUnknown || this.changed.has(key) || this.changed.has(bonus);
      if (!isPending && !element.hasAttribute("data-drawn")) continue;
      element.dataset.drawn ??= element.textContent;
      const value = this.changed.get(key);
      const isMoved = typeof value === "number" || this.changed.get(bonus) !== undefined;
      const by = this.number(key) - this.drawn(key) + (bonus ? this.number(bonus) - this.drawn(bonus) : 0);
      const text = isMoved ? movedText(element, by) : `${value ?? element.dataset.drawn}`;
      // Changing a text node in place spares the browser a search for every `:has()` around it.
      if (element.firstChild instanceof Text) element.firstChild.data = text;
      else element.textContent = text;
      if (isPending) element.dataset.pending = isUnknown ? "unknown" : "";
      else delete element.dataset.pending;
    }
    for (const bar of /** @type {NodeListOf<SVGElement>} */ (this.root.querySelectorAll("[data-bar]"))) {
      const key = bar.getAttribute("data-bar") ?? "";
      const isPending = this.changed.has(key) || this.changed.has(`${key}.max`);
      if (!isPending && !bar.hasAttribute("data-pending")) continue;
      const [value, max] = [this.number(key), this.number(`${key}.max`)];
      bar.setAttribute("width", `${((100 * value) / max).toFixed(1)}%`);
      bar.toggleAttribute("data-pending", isPending);
      const meter = { ariaValueNow: value, ariaValueMax: max, ariaValueText: `${value}/${max}` };
      Object.assign(bar.closest("[role=meter]") ?? {}, meter);
    }
  }
}

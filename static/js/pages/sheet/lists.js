// Unfolds a list when something lands in it. A morph leaves a <details> as it was.

import { onFinished, onReply } from "../../net/queue.js";

/** Each folded list, with its count before the latest reply. @type {[Element, number][]} */
let folded = [];

/** @param {Element} list */
function countOf(list) {
  return parseInt(list.querySelector(".count")?.textContent ?? "");
}

onReply(() => (folded = [...document.querySelectorAll("details.list:not([open])")].map((list) => [list, countOf(list)])));
onFinished(() => folded.splice(0).forEach(([list, count]) => countOf(list) > count && list.setAttribute("open", "")));

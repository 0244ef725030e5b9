// Shows a new temporary effect, and moves its stat's total, before it is saved. One that the server will refuse does neither.

import { onQueued } from "../../net/queue.js";
import { listChange } from "../../pending/lists.js";

onQueued((request) => {
  const { source, body, changes } = request;
  const [name, by] = [body.get("name")?.trim(), body.get("by")?.normalize("NFKC").replace("−", "-").replaceAll(" ", "") ?? ""];
  if (body.get("do") !== "add-effect" || !name || !/^[+-]?\d+$/.test(by) || !Number(by)) return;
  const stat = source.querySelector("option:checked")?.textContent;
  request.label = `${name} · ${stat} ${Number(by) < 0 ? "−" : "+"}${Math.abs(Number(by))}`;
  changes.push({ key: `${body.get("stat")}.bonus`, by: Number(by) }, listChange("effects", request.label));
});

// The reader's saved edits, and a list of those whose cell the book has since changed.
import { button, element, say } from "./dom.js";

// With storage blocked or full, cells still run; only the edit does not outlive the page.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** A list of the edits saved under `prefix` that none of `cells` shows, or "" if there are none. */
export function earlierEdits(prefix, cells) {
  const shown = new Set(cells.map((cell) => cell.key));
  const keys = (withStorage(Object.keys) ?? []).filter(
    (key) => key.startsWith(prefix) && !shown.has(key),
  );
  if (!keys.length) return "";
  const list = element(
    "details",
    { className: "nlp-earlier", open: true },
    element("summary", {}, say("Your edits to cells that have since changed")),
  );
  for (const key of keys.sort()) {
    const value = localStorage.getItem(key);
    const rows = Math.min(value.split("\n").length, 12);
    const text = element("textarea", { value, rows, readOnly: true, ariaLabel: say("Your edit") });
    const copy = button("Copy", () => {
      text.select();
      navigator.clipboard?.writeText(value); // absent on plain HTTP, where the selection must do
    });
    const discard = button("Discard", () => {
      if (!confirm(say("Discard this edit for good?"))) return;
      localStorage.removeItem(key);
      item.remove();
      if (!list.querySelector("textarea")) list.remove();
    });
    const item = element("div", { className: "nlp-buttons" }, text, copy, discard);
    list.append(item);
  }
  return list;
}

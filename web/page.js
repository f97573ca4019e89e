// Makes a chapter's cells live. Python itself is not fetched until one of them runs.
import { Cell } from "./cell.js";
import { element, say } from "./dom.js";
import { earlierEdits } from "./edits.js";
import { Notebook } from "./notebook.js";
import { mountPractice } from "./practice.js";

const STORED_ONLY = {
  tag_chart:
    "This chart needs matplotlib, so it shows its stored output and does not run in the browser.",
  tag_dictionary:
    "This cell needs a large dictionary, so it shows its stored output and does not run in the browser.",
};

function goLive({ src, dataset }) {
  const notebook = new Notebook(new URL("worker.js", src));
  const prefix = `nlpnotes:1:${dataset.page}:`;
  const seen = [];
  for (const root of document.querySelectorAll("div.cell")) {
    const reason = Object.keys(STORED_ONLY).find((tag) => root.classList.contains(tag));
    const input = root.querySelector(".cell_input");
    if (reason) {
      input.append(
        element("div", { className: "nlp-buttons nlp-cell-note" }, say(STORED_ONLY[reason])),
      );
      continue;
    }
    const twins = seen.filter((text) => text === input.textContent).length;
    seen.push(input.textContent);
    notebook.cells.push(new Cell(root, prefix + twins, notebook));
  }
  document.querySelector(".nlp-not-live").replaceWith(notebook.bar);
  notebook.bar.after(earlierEdits(prefix, notebook.cells));
  const practice = document.querySelector("#nlp-practice");
  if (practice) mountPractice(practice, notebook);
}

// A page opened as a file may not start a worker; its notice says what to do instead.
if (location.protocol !== "file:") goLive(document.currentScript);

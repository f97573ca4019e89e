"""How long a reader waits, and how much they download, with the built site on loopback."""

import statistics
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.measure import report
from tools.chromium import chromium
from tools.pages import SITE

# From the press of Run until the new output has been painted.
TIME_A_RUN = """(cell) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver(() => {
    if (cell.dataset.state !== "ran") return;
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(cell, { attributeFilter: ["data-state"] });
  cell.querySelector(".nlp-buttons button").click();
})"""
BARE_PYODIDE = """async () => {
  const start = performance.now();
  await (await import("./_live/pyodide.mjs")).loadPyodide();
  return performance.now() - start;
}"""


def main():
    sent = []

    class Counting(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            sent.append(Path(self.translate_path(self.path)).stat().st_size)

    server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: Counting(*a, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    first, later, bare = [], [], []
    for _ in range(3):
        with chromium() as browser:
            sent.clear()
            page = browser.new_page()
            page.goto(f"{site}/intro.html", wait_until="networkidle")
            reading, cell = sum(sent), page.locator(".cell")
            first.append(cell.evaluate(TIME_A_RUN))
            later += [cell.evaluate(TIME_A_RUN) for _ in range(5)]
            running = sum(sent)
        with chromium() as browser:
            page = browser.new_page()
            page.goto(f"{site}/intro.html", wait_until="networkidle")
            bare.append(page.evaluate(BARE_PYODIDE))
    ours, peer = statistics.median(first) / 1000, statistics.median(bare) / 1000
    report(
        [
            ("First result, empty cache", f"{ours:.1f} s", f"bare Pyodide {peer:.1f} s",
             f"{ours / peer:.1f}× the time", "≤ 8 s"),
            ("Downloaded by then, uncompressed", f"{running / 1e6:.1f} MB", "", "", "≤ 25 MB"),
            ("Downloaded to read only", f"{reading / 1e6:.1f} MB", "", "", ""),
            ("A later trellis cell", f"{statistics.median(later):.0f} ms", "", "", "≤ 100 ms"),
        ]
    )  # fmt: skip


if __name__ == "__main__":
    main()

"""The workbench on a thesis, in Chromium, against a lint of that thesis and a lint of 200 records."""

import json
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness
from benchmarks.bench_thesis import write_sources, write_thesis
from benchmarks.harness import Record, Row
from tests import pdfs

_OPEN = 20
"""So many citations have no record, and each of their sources is a PDF of twelve pages."""
_STEP = """async (seconds) => {
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  const shown = document.querySelector(".marked"), start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
  while ([shown, null].includes(document.querySelector(".marked"))) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def _article(record: Record, chance: random.Random) -> bytes:
    """Two columns a page. One sentence has the words of the claim."""
    columns = [[f"{harness.words(chance, 20).capitalize()}." for _ in range(22)] for _ in range(24)]
    chance.choice(columns)[10] = record["claim"]
    texts = [pdfs.column(" ".join(one), 50 + 270 * (at % 2), 740, 56, 9) for at, one in enumerate(columns)]
    return pdfs.document([left + right for left, right in zip(texts[::2], texts[1::2], strict=True)])


def _write(folder: Path) -> Path:
    records, chance = harness.make_records(500), random.Random(5)
    write_sources(write_thesis(folder, records), records)
    gaps = records[:: len(records) // _OPEN]
    for record in gaps:
        (folder / "sources" / f"{record['key']}.txt").unlink()
        (folder / "sources" / f"{record['key']}.pdf").write_bytes(_article(record, chance))
    ledger = folder / "evidence.ledger.json"
    header = json.loads(ledger.read_bytes())["ledger"]
    harness.write_ledger(ledger, [one for one in records if one not in gaps], header)
    subprocess.run(harness.lint_command("source", "confirm"), cwd=folder, check=True, capture_output=True)
    harness.commit(folder)
    return folder


@contextmanager
def _opened(browser: Browser, folder: Path) -> Iterator[tuple[Page, float]]:
    """The page once it shows the paper and a marked passage, and the seconds since the command began."""
    page, start = browser.new_page(viewport={"width": 1440, "height": 800}), time.perf_counter()
    command = harness.lint_command("open", "--no-browser")
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().strip(), wait_until="commit")
            page.wait_for_function("() => document.querySelector('.marked')")
            yield page, time.perf_counter() - start
        finally:
            page.close()
            server.terminate()


def _median_step(browser: Browser, folder: Path, pause: float) -> float:
    """From the key to the painted page. The reader looks at each citation for `pause` seconds."""
    with _opened(browser, folder) as (page, _):
        return statistics.median(page.evaluate(_STEP, pause) for _ in range(_OPEN - 1))


def measure(scratch: Path) -> Iterator[Row]:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise SystemExit("This benchmark needs Chromium.")
    thesis, small = _write(scratch / "thesis"), harness.new_project(scratch / "small")
    harness.write_ledger(small / "evidence.jsonl", harness.make_records(200))
    starts, lints = [], []
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        _, hurried, step = (
            _median_step(browser, thesis, pause) for pause in (0, 0, 1)
        )  # one fills the cache
        quick = harness.seconds(harness.lint_command(), small, runs=11)
        for _ in range(5):
            lints.append(harness.seconds(harness.lint_command(), thesis, runs=1, status=1))
            with _opened(browser, thesis) as (_, seconds):
                starts.append(seconds)
    start, lint = map(statistics.median, (starts, lints))
    name = "Workbench on a 100,000-word thesis: from the command to a marked page, over a lint of it"
    yield Row(name, start / lint, f"{start:.2f} s against {lint:.2f} s", at_most=3)
    name = "Its next citation and marked page, after a second of reading, over a lint of 200 records"
    yield Row(name, step / quick, f"{step:.3f} s against {quick:.3f} s", at_most=1)
    yield Row(
        "The same with no pause, so that nothing was fetched ahead", hurried / quick, f"{hurried:.3f} s"
    )

import json
import random
import re
from functools import partial

import pypdfium2
import pytest

from tests.output.summary.refereeing import reviewed
from tests.output.test_states import with_every_state
from tests.review.reviewing import LEDGER, ready, submit
from tests.support import header, record

pytestmark = pytest.mark.slow
MARKUP = '</style></title><script>window.ran=1</script><img src=x onerror="window.ran=1">{{ 7*7 }}&amp;'
# The lowest contrast between any text and the nearest background behind it, as WCAG defines it.
LOWEST_CONTRAST = """() => {
  const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = colour => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(c => ((c / 255 + .055) / 1.055) ** 2.4);
    return .2126 * r + .7152 * g + .0722 * b + .05;
  };
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour == "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *")].filter(node => node.innerText).map(node => {
    const ratio = light(getComputedStyle(node).color) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def opened(browser, folder, file=LEDGER, **context):
    result = folder.run("summary", file, "out.html", "--include-withdrawn", "--level", "full")
    assert result.status == 0, result.err
    page, requests = browser.new_page(offline=True, **context), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder.path / "out.html").as_uri())
    assert requests == [page.url]
    return page


def varied(folder, number):
    chance = random.Random(1)
    relations = ["supports", "partially_supports", "contrasts", "background"]
    records = [
        record(
            index,
            claim_id=f"C-{index // 3:04}",
            claim=f"Statement{index // 3}x holds.",
            quote=f"Opening{index}x {'a long passage ' * chance.randint(1, 40)}ends",
            quote_focus="ends",
            quote_prefix="Before it",
            relation=relations[index % 4],
            url=f"https://example.org/{'unbroken' * 30}",
            provenance={"by_type": "human", "by": f"Closing{index}x", "date": "2026-01-31"},
            withdrawn="Misread." if index == 5 else None,
        )
        for index in range(number)
    ]
    records[1] |= {"key": "ghost", "doi": "10.1234/ghost"}
    submit(ready(folder, records, denied=["10.1234/ghost"]))
    return folder


def test_ledger_text_stays_text(browser, folder):
    fields = ("claim", "key", "quote", "quote_prefix", "justification", "note", "withdrawn")
    head = header(work={"title": MARKUP, "type": "other"}, description=MARKUP, notes=MARKUP)
    odd = record(
        **dict.fromkeys(fields, MARKUP), url='https://example.org/"onfocus="window.ran=1"autofocus="'
    )
    folder.ledger(LEDGER, [odd], head)
    page = opened(browser, folder, bypass_csp=True)
    assert page.evaluate("window.ran") is None
    [data] = page.locator("script, img, [onfocus]").all()
    assert (data.get_attribute("id"), data.get_attribute("type")) == (
        "evidence-ledger-data",
        "application/json",
    )
    assert json.loads(data.text_content())["level"] == "full"
    assert page.inner_text("body").count(MARKUP) == len(fields) + 3
    assert page.title().endswith(MARKUP)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("filled", [partial(varied, number=8), with_every_state], ids=["records", "states"])
def test_it_is_legible_on_a_phone(browser, folder, scheme, filled):
    page = opened(browser, filled(folder), viewport={"width": 320, "height": 640}, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    red = int(re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])
    assert (red < 50) == (scheme == "dark")


def test_every_link_within_the_page_leads_somewhere(browser, folder):
    page = opened(browser, varied(folder, 8))
    assert page.evaluate(
        "[...document.querySelectorAll('[href^=\"#\"]')].every(a => document.querySelector(a.hash))"
    )
    page.click("#attention li:has-text('Contrary evidence') a >> nth=-1")
    assert "contrary evidence" in page.inner_text(":target").lower()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printing_splits_no_record_and_marks_every_page_private(browser, folder, paper):
    printed = opened(browser, varied(folder, 30), color_scheme="dark").pdf(format=paper)
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(printed)]
    assert len(pages) > 5 and all("Private" in text for text in pages)
    for index in range(30):
        [text] = [text for text in pages if f"Opening{index}x" in text]
        assert f"Closing{index}x" in text and f"R-{index:04}" in text
        assert index % 3 or f"Statement{index // 3}x" in text


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_reviewers_report_is_legible_on_a_phone(browser, folder, registries, scheme):
    reviewed(folder)
    page = opened(browser, folder, "paper.pdf", color_scheme=scheme, viewport={"width": 360, "height": 700})
    assert page.locator("#references .unsettled").count() == 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5

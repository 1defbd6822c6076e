import pytest

from tests.output.embed.papers import MARKUP, anchored, embedded, paper
from tests.output.test_states import copy_of, with_every_state
from tests.pdfs import column, document
from tests.support import QUOTE, record

pytestmark = pytest.mark.slow
SENTENCES = ("Grazing brings flowering forward.", "Fences delay it.", "Mowing does neither.")
TEXT = ("And the meadow lies still. " * 150).join(SENTENCES)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def opened(browser, file, **context):
    page, requests, errors = browser.new_page(offline=True, **context), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    page.goto(file.as_uri())
    assert (requests, errors) == ([page.url], [])
    return page


@pytest.fixture
def copy(folder):
    folder.ledger("a.jsonl", anchored(*reversed(SENTENCES)))
    return embedded(folder, "html", paper("html", TEXT), "--layout", "panel", "--level", "full")


def test_the_panel_works_by_keyboard(browser, copy):
    page = opened(browser, copy)
    panel = page.locator("#el-panel")
    assert not panel.is_visible() and not page.locator("#el-C-0001").is_visible()
    for key, claim in [("Tab", None), ("Enter", 3), ("ArrowRight", 2), ("ArrowDown", 1), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        assert f"C-000{claim}" in panel.inner_text() if claim else not panel.is_visible()
    assert QUOTE in panel.inner_text()
    assert page.locator("mark.el-current").all_inner_texts() == ["Fences delay it."]
    page.keyboard.press("Escape")
    assert not panel.is_visible()
    assert page.evaluate("document.activeElement.id") == "el-at-C-0002"


def test_on_a_phone_the_claim_stays_in_view_above_the_panel(browser, copy):
    page = opened(browser, copy, **PHONE)
    page.tap("#el-at-C-0003")
    page.tap("[aria-label='Next claim']")
    link, panel = page.locator("#el-at-C-0002").bounding_box(), page.locator("#el-panel").bounding_box()
    assert 0 <= link["y"] < link["y"] + link["height"] <= panel["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == panel["width"] == 360
    page.tap("[data-close]")
    assert not page.locator("#el-panel").is_visible()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_endnotes_lead_there_and_back_by_choice_or_without_scripts(browser, copy, has_scripts):
    page = opened(browser, copy, java_script_enabled=has_scripts)
    assert page.locator("#el-switch").is_visible() == has_scripts
    if has_scripts:
        page.click("#el-switch")
    page.click("#el-at-C-0002")
    assert page.url.endswith("#el-C-0002") and QUOTE in page.locator("#el-C-0002").inner_text()
    page.click("#el-C-0002 .el-back a")
    assert page.url.endswith("#el-at-C-0002")


def test_markup_in_a_ledger_is_shown_and_not_run_in_a_relinked_page(browser, folder):
    folder.ledger("a.jsonl", [record(claim=MARKUP, note=MARKUP, locator={"section": MARKUP})])
    source = folder.write("my pdfs/orchids2020.pdf", document([column("First."), column(QUOTE)]))
    embedded(folder, "html", paper("html", TEXT), "--layout", "panel")
    assert "1 of 1 passage found" in folder.run("relink", "copy.html", "my pdfs").out
    page = opened(browser, folder.path / "copy.private.html")
    page.click("mark")
    assert page.locator("#el-panel").inner_text().count(MARKUP) == 3
    assert page.evaluate("window.ran") is None
    link = page.locator("#el-panel").get_by_text("Open your PDF")
    assert link.evaluate("link => link.href") == f"{source.as_uri()}#page=2"


def test_a_sentence_without_a_record_opens_in_the_panel_and_every_link_leads_somewhere(browser, folder):
    page = opened(browser, copy_of(with_every_state(folder), "html", "--layout", "panel"), **PHONE)
    assert page.evaluate(
        "[...document.querySelectorAll('[href^=\"#\"]')].every(a => document.querySelector(a.hash))"
    )
    page.tap("mark.el-bad")
    assert "reported it as unsupported" in page.inner_text("#el-panel")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

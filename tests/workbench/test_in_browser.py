"""The workbench as a person uses it, in Chromium."""

import json
import shutil
import subprocess
from base64 import b64encode
from contextlib import closing

import pypdfium2
import pytest
from playwright.sync_api import expect

from ledger_lint.sources.search.passages import SourceText
from ledger_lint.text.folding import fold
from tests import pdfs
from tests.backed_papers import (
    FILLING,
    LEDGER,
    QUOTES,
    back,
    drafted,
    edit,
    set_up,
    states,
    succeed,
    write_paper,
)
from tests.registries.full_text import FullText
from tests.registries.stand_in import CROSSREF
from tests.support import corpus, need
from tests.workbench.support import ORCHIDS, SEDGES, VOLES, article, workbench

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>\"'&amp;"


def with_pdfs(folder, *paragraphs):
    set_up(folder, *paragraphs)
    for key in QUOTES:
        (folder.path / "sources" / f"{key}.txt").unlink()
        folder.write(f"sources/{key}.pdf", article(key))


def press(page, *keys):
    for key in keys:
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        page.keyboard.press(key)


def click(page, name):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.get_by_role("button", name=name).first.click()


def shows(page, selector, text):
    expect(page.locator(selector).filter(has_text=text).first).to_be_visible()


def is_marked(page, text):
    page.wait_for_function(
        "wanted => [...document.querySelectorAll('.marked')].map(one => one.textContent).join('')"
        ".normalize('NFKC').toLowerCase().replace(/[^\\p{L}\\p{N}]/gu, '') === wanted",
        arg=fold(text),
    )
    expect(page.locator(".marked").first).to_be_in_viewport()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drop(page, name, data):
    script = """([name, data]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(script, [name, b64encode(data).decode()])


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_every_action_of_repair(folder, page, by):
    """By key on a published article, and by mouse on a PDF of our own, which needs no corpus."""
    with_pdfs(folder, ORCHIDS, VOLES, SEDGES)
    if by == "key":
        with closing(pypdfium2.PdfDocument(corpus("pdfs/bmc-lions.pdf"))) as published:
            (start := pypdfium2.PdfDocument.new()).import_pages(published, [0, 1, 2])
            start.save(folder.path / "sources" / "ash.pdf")
        edit(folder, "title={On ash}, doi={10.1234/ash}", "doi={10.1186/1471-2148-14-70}", "refs.bib")
        edit(folder, "Marsh orchids open early on grazed plots", "Lions are now very rare in West Africa")
    (folder.path / "sources" / "cedar.pdf").unlink()

    def do(*steps):
        for key, name in steps:
            press(page, key) if by == "key" else click(page, name)

    def gives(said, *wanted):
        shows(page, "#said", said)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert states(folder) == list(wanted)

    save, undo = ("Enter", "Save"), ("z", "Undo")
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, quote := page.locator("blockquote").inner_text())
        do(("r", "Record this passage"), save)
        shows(page, ".refusal", "Say how the passage bears on the claim")
        do(("p", "Partly"), ("1", "It backs one part"), save)
        gives("Recorded R-0001", "backed", "open", "open")
        [record] = folder.records(LEDGER)
        assert (record["quote"], record["relation"]) == (quote, "partially_supports")
        assert (record["retrieved_via"], record["provenance"]["by"]) == ("pdf", "Test")

        is_marked(page, QUOTES["birch"])
        do(("u", "The source does not say so"))
        page.keyboard.type(QUOTES["birch"])
        do(save)
        shows(page, ".refusal", "use your own words")
        expect(page.locator("textarea")).to_have_value(QUOTES["birch"])
        page.locator("textarea").fill("It counts only traps.")
        do(save)
        gives("Reported", "backed", "disputed", "open")
        do(undo)
        gives("Undone", "backed", "open", "open")
        do(("e", "Common ground"))
        page.keyboard.type("Every farmer knows it.")
        do(save)
        gives("Recorded R-0002", "backed", "vouched", "open")

        shows(page, ".viewer", "no source file")
        do(("q", "Type a quote"))
        page.keyboard.type(QUOTES["cedar"])
        press(page, "Tab", "7", "Escape")
        do(("s", "Supports"), ("2", "Its results show this"), save)
        gives("Recorded R-0003", "backed", "vouched", "open")
        do(("v", "Vouch that"))
        gives("You vouched", "backed", "vouched", "vouched")

        edit(folder, "Sedges spread", "Sedges soon spread")
        shows(page, ".panel", "A backed sentence has changed")
        do(("y", "The quote still backs it"))
        gives("Accepted", "backed", "vouched", "vouched")
        do(("k", "Next citation"))
        is_marked(page, quote)
        do(("w", "Withdraw R-0001"))
        gives("Withdrew R-0001", "open", "vouched", "vouched")
        do(("g", "Bring back R-0001"))
        gives("Brought back", "backed", "vouched", "vouched")
        do(("u", "The source does not say so"))
        page.keyboard.type("On second thought, no.")
        do(save)
        gives("Reported", "disputed", "vouched", "vouched")
        do(("t", "Take the report back"))
        gives("taken back", "backed", "vouched", "vouched")

        write_paper(folder, folder.read("paper.md").split("\n\n")[1])
        shows(page, ".manuscript", "Records with no citation in the paper")
        do(("n", "Next to do"))
        shows(page, ".panel", "no longer in the paper")
        do(("a", "Do so for all 2"))
        gives("Withdrew R-0002, R-0003", "backed")
    assert folder.run().status == 0


def test_a_reader_finds_and_marks_a_passage_of_their_own_across_a_page_break(folder, page):
    file = corpus("pdfs/springer-seals.pdf")
    parts = [part for part in SourceText(file).parts if part.is_quotable]
    third_page = fold(pypdfium2.PdfDocument(file)[2].get_textpage().get_text_range())
    broken = next(one for one in parts if one.sheet == 2 and fold(one.text) not in third_page)
    folder.write("paper.md", "---\nbibliography: refs.bib\n---\n\nSeal pups know one another [@seals].\n")
    folder.write("refs.bib", "@article{seals, doi={10.1007/s00265-015-1952-7}}")
    folder.write("sources/seals.pdf", file.read_bytes())
    succeed(folder, "init")
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, page.locator("blockquote").inner_text())
        press(page, "ArrowRight")
        shows(page, ".passages", "2 of 5")
        is_marked(page, page.locator("blockquote").inner_text())
        press(page, "/")
        page.keyboard.insert_text(broken.text)
        press(page, "Enter")
        is_marked(page, broken.text)
        expect(page.locator(".sheet:has(.marked)")).to_have_count(2)

        last = centre(page.locator(".marked").last)
        page.mouse.click(last[0], last[1] + 25)
        shows(page, ".passages", "Your passage")
        own = page.locator("blockquote").inner_text()
        assert own != broken.text
        is_marked(page, own)
        page.mouse.move(*centre(page.locator(".marked").nth(1)))
        page.mouse.down()
        page.mouse.move(*centre(page.locator(".marked").last), steps=3)
        page.mouse.up()
        expect(page.locator("blockquote")).to_have_text(own.partition(" ")[2])
        press(page, "-")
        expect(page.locator("blockquote")).to_have_text(own)
        press(page, "r", "g", "1", "Enter")
        shows(page, "#said", "Recorded R-0001")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        shown = int(page.locator(".position").inner_text().split()[1])
        press(page, "PageDown")
        shows(page, ".position", f"Page {shown + 1} ({shown - 1381} of 12)")
        width = page.locator(".sheet").first.bounding_box()["width"]
        press(page, "i")
        assert page.locator(".sheet").first.bounding_box()["width"] > 1.2 * width
    assert (folder.records(LEDGER)[0]["quote"], states(folder)) == (own, ["backed"])


def test_it_follows_the_files_and_keeps_the_readers_place_and_words(folder, page):
    filler = [f"Paragraph {number} says this. {FILLING}" for number in range(12)]
    with_pdfs(folder, ORCHIDS, *filler, "Voles fell by 40% [@birch].", SEDGES, *filler[:3])
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, QUOTES["ash"])
        press(page, "k")
        is_marked(page, QUOTES["birch"])
        press(page, "r", "s")
        page.keyboard.type("My own reason")
        place = page.locator(".current").bounding_box()["y"]

        edit(folder, "Paragraph 1 says this.", f"A new paragraph. {FILLING}\n\nParagraph 1 says this.")
        succeed(folder, "add", "--by", "Bot", "--model", "m", stdin=json.dumps(drafted("open early")))
        shows(page, ".counts", "1 backed")
        assert page.locator(".current").bounding_box()["y"] == pytest.approx(place, abs=2)
        expect(page.get_by_label("Why?")).to_be_focused()

        edit(folder, "Voles fell", "Voles rose")
        shows(page, ".panel .sentence", "Voles rose")
        press(page, "Enter")
        shows(page, ".refusal", "changed meanwhile")
        press(page, "Enter")
        shows(page, ".refusal", "which no quote holds")
        assert len(folder.records(LEDGER)) == 1
        press(page, "Enter")
        shows(page, "#said", "Recorded R-0002")
        added = folder.records(LEDGER)[1]
        assert (added["claim"], added["justification"]) == ("Voles rose by 40%.", "My own reason")

        paragraphs = page.locator("article > :visible")
        click(page, "2 backed")
        expect(paragraphs).to_have_count(2)
        page.get_by_label("recorded by").select_option("unseen")
        expect(paragraphs).to_have_count(1)
        shows(page, ".panel .sentence", "Marsh orchids")
        page.get_by_label("only this work").select_option("cedar")
        shows(page, ".manuscript", "No citation fits")

        sound = folder.read(LEDGER)
        folder.write(LEDGER, f"{sound}{{")
        shows(page, "#message", LEDGER)
        folder.write(LEDGER, sound)
        expect(page.locator("main")).to_be_visible()


def test_a_reload_a_second_tab_and_a_restart_lose_nothing(folder, page):
    with_pdfs(folder, ORCHIDS, VOLES)
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, QUOTES["ash"])
        assert bench.secret not in page.url
        other = page.context.new_page()
        other.route("**/api/pulse", lambda route: route.abort())  # so that this tab stays behind
        other.goto(page.url)
        is_marked(other, QUOTES["ash"])
        press(page, "r", "s", "1", "Enter")
        is_marked(page, QUOTES["birch"])
        press(other, "r", "c", "1", "Enter")
        shows(other, ".refusal", "changed meanwhile")
        other.close()
        page.reload()
        is_marked(page, QUOTES["birch"])
        press(page, "r", "s")
        page.keyboard.type("Not saved yet")
    shows(page, "#stopped", "The workbench has stopped")
    press(page, "Enter")
    shows(page, ".refusal", "this was not done")
    expect(page.get_by_label("Why?")).to_have_value("Not saved yet")
    with workbench() as again:
        assert again.post("overview", {"X-Workbench-Secret": bench.secret}).status == 403
        page = page.context.new_page()
        page.goto(again.address)
        shows(page, ".counts", "1 backed")
        is_marked(page, QUOTES["birch"])
        click(page, "Quit")
        shows(page, "#stopped", "The workbench has stopped")
    assert [one["relation"] for one in folder.records(LEDGER)] == ["supports"]


def test_a_note_that_is_typed_while_a_source_is_read_presses_no_button(folder, page):
    with_pdfs(folder, ORCHIDS, VOLES, SEDGES)
    held = []
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, QUOTES["ash"])
        page.route("**/api/task", lambda route: held.append(route))
        press(page, "b")
        shows(page, ".panel", "Reading the source")
        expect(page.locator(".panel .sentence, .sheet")).to_have_count(0)
        page.keyboard.type("uIt s")
        for route in held:
            route.continue_()
        is_marked(page, QUOTES["cedar"])
        page.keyboard.type("ees no sedge\n")
        shows(page, "#ignored", "was ignored")
        expect(page.locator(".panel form")).to_have_count(0)
        press(page, "Escape", "e")
        shows(page, ".panel form", "common ground")
    assert states(folder) == ["open"] * 3


def test_next_leads_from_the_sources_to_the_riskiest_and_leaves_no_answer_unfinished(folder, page):
    with_pdfs(folder, ORCHIDS, "Voles avoid a short sward on two farms [@birch].", SEDGES)
    back(folder, "Voles avoid", "birch")
    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, QUOTES["ash"])
        press(page, "r", "n")
        shows(page, ".refusal", "not saved yet")
        click(page, "Quit")
        shows(page, ".panel .sentence", "Marsh orchids")
        press(page, "Escape")
        edit(folder, "two farms", "three farms")
        shows(page, ".counts", "3 open")
        press(page, "n")
        shows(page, ".panel .sentence", "three farms")
        press(page, "k")
        is_marked(page, QUOTES["cedar"])
        page.goto(bench.address)
        shows(page, ".panel .sentence", "three farms")
        press(page, "k")
        click(page, "Sources")
        shows(page, ".list", "You have 3 of 3")
        press(page, "n")
        shows(page, ".panel .sentence", "three farms")


def test_a_record_of_own_code_asks_for_no_pdf(folder, page):
    set_up(folder, "The model has two layers.")
    folder.write("model.py", quote := "layers = [first_layer, second_layer]")
    own = {"evidence_type": "source_code", "source_code": {"path": "model.py", "locator": "L1"}}
    back(folder, "has two layers", "model", quote=quote, locator=None, **own)
    with workbench() as bench:
        page.goto(bench.address)
        click(page, "Review")
        page.get_by_label("reviewer’s name").fill("Bo")
        press(page, "Enter")
        shows(page, ".viewer", "own code or analysis")
        expect(page.get_by_text("Add its PDF")).to_have_count(0)


def test_a_supervisor_judges_what_an_agent_recorded(folder, page):
    with_pdfs(folder, ORCHIDS, VOLES, SEDGES)
    back(folder, "open early")
    drafts = [drafted("Voles avoid", "birch"), drafted("Sedges spread", "cedar")]
    succeed(folder, "add", "--by", "Bot", "--model", "m", stdin=json.dumps(drafts))
    with workbench() as bench:
        page.goto(bench.address)
        click(page, "Review")
        page.get_by_label("Which records").select_option("unseen")
        page.get_by_label("reviewer’s name").fill("Prof. Eze")
        press(page, "Enter")
        is_marked(page, QUOTES["birch"])
        press(page, "1")
        is_marked(page, QUOTES["cedar"])
        press(page, "3", "Enter")
        shows(page, ".refusal", "Say in a note")
        page.keyboard.type("It is about 1 fen only.")
        press(page, "Enter")
        shows(page, ".panel", "No such record is left")
        shows(page, ".list", "2 of 3 judged")
    log = [json.loads(line) for line in next(folder.path.glob("*.review*")).read_text("utf-8").splitlines()]
    answers = [(one["reviewer"]["by"], *map(one["records"][0].get, ("id", "support", "note"))) for one in log]
    assert answers == [
        ("Prof. Eze", "R-0002", "faithful", None),
        ("Prof. Eze", "R-0003", "misused", "It is about 1 fen only."),
    ]
    assert states(folder) == ["backed", "backed", "disputed"]


def test_from_a_typed_pdf_and_nothing_else_to_a_copy_with_evidence(folder, page, registries):
    titles = "Winter grazing and the flowering of marsh orchids", "Voles under cattle in six wet meadows"
    works = list(zip(("ash", "birch"), ("Ash", "Birch"), titles, strict=True))
    body = f"{FILLING}Marsh orchids open early on grazed plots [1]. Voles avoid a short sward [2]. {FILLING}"
    listed = (
        f"[{at}] {name} A. {title}. J Ecol. 2020;12:1-9. doi:10.1234/{key}"
        for at, (key, name, title) in enumerate(works, 1)
    )
    references = pdfs.line("References", 72, 500, 13) + pdfs.column(
        "\n".join(listed), y=480, width=110, size=9
    )
    folder.write("submission.pdf", pdfs.document([pdfs.column(body) + references]))
    for key, name, title in works:
        retracted = (CROSSREF,) if key == "birch" else ()
        registries.add(title=title, authors=(name,), doi=f"10.1234/{key}", retracted_at=retracted)
    ash, birch = (article(key, f"{title}\nA. {name}\ndoi:10.1234/{key}") for key, name, title in works)
    FullText(registries).in_pmc("10.1234/birch", birch)
    with workbench("submission.pdf") as bench:
        page.goto(bench.address)
        shows(page, ".start", "Start a ledger for submission.pdf")
        assert [file.name for file in folder.path.iterdir()] == ["submission.pdf"]
        press(page, "Enter")
        shows(page, ".counts", "2 open")
        drop(page, "download.pdf", ash)
        is_marked(page, QUOTES["ash"])
        press(page, "r", "s", "1", "Enter")
        shows(page, ".counts", "1 backed")

        click(page, "Sources")
        shows(page, ".panel", "No sentence or quote is sent")
        assert registries.requests == []
        click(page, "Fetch open copies")
        shows(page, ".result", "Fetched 1 of 1")
        shows(page, ".list", "You have 2 of 2")
        click(page, "Look the references up")
        shows(page, ".result", "1 retracted")
        click(page, "Make the summary")
        with page.expect_download() as download:
            page.get_by_text("Download a copy").click()
        assert download.value.path().read_bytes() == (folder.path / "summary.html").read_bytes()
        assert QUOTES["ash"] not in folder.read("summary.html")
        click(page, "Put the evidence in a copy")
        shows(page, ".result", "1 of 1 claim placed")
        click(page, "Paper")
        shows(page, ".panel .work", "Source retracted")
    assert sorted(states(folder)) == ["backed", "disputed"]
    assert (folder.path / "submission-with-evidence.pdf").read_bytes().startswith(b"%PDF")


def test_a_word_file_in_a_repository_gets_a_ledger_that_git_does_not_see(repo, page):
    need(shutil.which("pandoc"), "pandoc")
    entries = (
        f"{name}, A. (2020). Grazing in meadow {name}. Journal of Ecology, 12, 1-9."
        for name in ("Ash", "Birch")
    )
    text = "\n\n".join(
        ["Orchids open early (Ash, 2020). Voles avoid it (Birch, 2020).", "# References", *entries]
    )
    subprocess.run(["pandoc", "-o", "my paper.docx"], input=text.encode(), check=True)
    with workbench("my paper.docx") as bench:
        page.goto(bench.address)
        click(page, "Start the ledger")
        shows(page, ".counts", "2 open")
        shows(page, "#said", "so back it up")
        with page.expect_file_chooser() as chooser:
            click(page, "Add its PDF")
        chooser.value.set_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": article("ash")})
        is_marked(page, QUOTES["ash"])
        press(page, "r", "s", "1", "Enter")
        shows(page, ".counts", "1 backed")
    assert LEDGER not in repo.git("status", "--short").stdout


def test_a_web_page_is_fetched_by_its_address_and_a_file_in_doubt_is_asked_about(folder, page, registries):
    set_up(folder, ORCHIDS, VOLES)
    for key in ("ash", "birch"):
        (folder.path / "sources" / f"{key}.txt").unlink()
    edit(folder, "title={On ash}, doi={10.1234/ash}", "url={https://trust.example/orchids}", "refs.bib")
    FullText(registries).files["trust.example/orchids"] = f"<html><p>{FILLING * 4}{QUOTES['ash']}".encode()
    with workbench() as bench:
        page.goto(bench.address)
        page.get_by_label("its address").fill("https://trust.example/absent")
        press(page, "Enter")
        shows(page, ".refusal", "Nothing was saved")
        page.get_by_label("its address").fill("https://trust.example/orchids")
        press(page, "Enter")
        is_marked(page, QUOTES["ash"])
        page.locator(".sheet").get_by_text("meadows").first.click()
        shows(page, "blockquote", FILLING[:65])
        press(page, "k")
        drop(page, "scan.pdf", article("birch", "doi:10.1234/birch"))
        shows(page, ".doubt", "Is it the whole text")
        click(page, "Yes, it is")
        shows(page, "#said", "Copied it to sources/birch.pdf")
        expect(page.locator(".doubt")).to_have_count(0)


def test_hostile_text_stays_text_in_every_field(folder, page):
    escaped = HOSTILE.replace("&", "&amp;").replace("<", "&lt;")
    quote = f"Orchids flowered early {HOSTILE} on all plots."
    folder.write(
        "refs.bib",
        f"@article{{ash, author={{{{{HOSTILE[:28]}}}}}, title={{{HOSTILE}}}, doi={{10.1234/<b>}}}}",
    )
    front = f"---\ntitle: A {HOSTILE[:28]}\nbibliography: refs.bib\n---\n\n"
    folder.write("paper.md", f"{front}Orchids flower {escaped} early [@ash].\n")
    body = f"<h2>On {escaped}</h2><p>{FILLING}</p><p>{quote.replace(HOSTILE, escaped)}</p>"
    folder.write("sources/ash.html", f"<script>alert(3)</script><img src=x onerror=alert(3)>{body}")
    succeed(folder, "init", "paper.md")

    def is_text_in(*selectors):
        for selector in selectors:
            shows(page, selector, HOSTILE[:28])
        expect(page.locator("body script, img[src=x], [onerror]")).to_have_count(0)

    with workbench() as bench:
        page.goto(bench.address)
        is_marked(page, quote)
        is_text_in("h1", "article", ".cite", ".sentence", ".work", "blockquote", ".sheet")
        page.get_by_label("Your name").fill(HOSTILE)
        page.get_by_label("Search this source").fill(HOSTILE)
        press(page, "Enter")
        shows(page, ".passages", "Found")
        press(page, "q")
        click(page, "Supports")
        page.get_by_text("The claim and other details").click()
        typed = ("Printed page", "Or section", "Why?", "The claim", "Words of your text", "DOI, ISBN or URL")
        for label in ("The quote", *typed):
            page.get_by_label(label).first.fill(f"Not there {HOSTILE}")
        press(page, "Enter")
        shows(page, ".refusal", "Nothing was written")
        page.get_by_label("The quote").fill(quote)
        page.get_by_label("Words of your text").fill("Orchids flower")
        page.get_by_label("Why?").fill("It has <b onclick=alert(4)>this</b>")
        page.get_by_label("The claim").first.fill("It <i>flowers</i>")
        press(page, "Enter")
        shows(page, ".record", "It has <b onclick=alert(4)>this</b>")
        is_text_in(".record bdi", ".eyebrow", ".filters")
        press(page, "u")
        page.keyboard.type("No <u onclick=alert(5)>such</u> thing")
        press(page, "Enter")
        shows(page, ".panel dd", "No <u onclick=alert(5)>such</u> thing")
        drop(page, f"{HOSTILE}.pdf", HOSTILE.encode())
        is_text_in("#said")
        click(page, "Review")
        page.get_by_label("reviewer’s name").fill("<s>Bo</s>")
        press(page, "Enter")
        page.get_by_label("Which records").select_option("all")
        page.get_by_label("Note").fill("<s>Too</s> sure")
        click(page, "Overstated")
        shows(page, ".reading", "<s>Too</s> sure <s>Bo</s>")
        shows(page, ".rows", "It <i>flowers</i>")
        click(page, "Sources")
        is_text_in(".rows", ".sheet")
        expect(page.locator("main :is(i, u, s, [onclick])")).to_have_count(0)
    assert folder.records(LEDGER)[0]["provenance"]["by"] == HOSTILE

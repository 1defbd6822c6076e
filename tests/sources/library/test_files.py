"""Finding source files, reading each kind, and surviving those that cannot be read."""

import os
import random
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint import progress
from ledger_lint.engine import run
from ledger_lint.project.options import Options
from ledger_lint.sources.pdf import client
from ledger_lint.sources.quotes import examine
from ledger_lint.sources.text import markup
from ledger_lint.sources.text.read import read_pdf
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Question
from tests.fuzzing import bounded
from tests.pdfs import column, document, line
from tests.sources.support import ARTICLE, FILLER, RULES, lint_quotes, reasons
from tests.support import QUOTE, header, need, record

UNCHECKED = "unchecked quote-not-found"
INVENTED = "Orchids dislike the sound of tractors"
SENTENCE = "The café’s yield fell by 3.5 % when p < 0.05 held"
HTML = (
    "<html><script>var s = 'Orchids dislike the sound of tractors'</script><p>The <i>caf</i>&eacute;&rsquo;s "
    "yield<sup><a href='#n'>4</a></sup> fell by 3.5&nbsp;% when p &lt; 0.05 held.</p><p>Next</p>"
)
JATS = (
    '<?xml version="1.0" encoding="ISO-8859-1"?><article><p>The café&#8217;s <italic>yield</italic><fn><p>A '
    "note.</p></fn> fell by 3.5 % when <![CDATA[p < 0.05]]> held.</p></article>"
)
TEXTS = [
    ("txt", SENTENCE.encode()),
    ("txt", SENTENCE.replace(" by ", "\r\nby ").encode("utf-16")),
    ("txt", SENTENCE.replace("yield", "yield12").encode()),
    ("TXT", SENTENCE.replace("é", "e\u0301").encode("utf-8-sig")),
    ("txt", f"Annals 1\n{FILLER}\nThe café’s yield\n\n1\n\fAnnals 2\n\n{SENTENCE[17:]}\n\n2\n".encode()),
    ("md", "> The café’s [yield](https://example.org)[^a] **fell**\n> by 3.5 % when p < 0.05 held".encode()),
    ("html", HTML.encode()),
    ("xml", JATS.encode("latin-1")),
]


@pytest.mark.parametrize(("suffix", "content"), TEXTS)
def test_text_sources(folder, suffix, content):
    folder.write(f"sources/orchids2020.{suffix}", content)
    outcomes = lint_quotes(
        folder, SENTENCE, SENTENCE.replace("<", ">"), SENTENCE.replace("3.5", "3.6"), INVENTED
    )
    assert outcomes == ["found", "quote-altered", "quote-not-found", "quote-not-found"]


def test_a_word_that_is_hyphenated_in_a_text_file_stays_whole(folder):
    folder.write("sources/orchids2020.txt", "The change was in-\nsignificant at best.")
    assert lint_quotes(folder, "was insignificant at", "significant at best") == ["found", "quote-not-found"]


def test_a_short_pdf_with_a_blank_page_is_no_scan(folder):
    folder.write("sources/orchids2020.pdf", document([line("Orchids bloom.", 72, 700), ""]))
    hebrew = "הסחלבים פרחו מוקדם"
    assert lint_quotes(folder, "Orchids bloom", INVENTED, hebrew) == ["found", "quote-not-found", UNCHECKED]


def test_scripts_without_spaces(folder):
    folder.write("sources/orchids2020.txt", "放牧区的兰花比围栏区早开花十一天。")
    assert lint_quotes(folder, "兰花比围栏区早开花", "兰花比围栏区晚开花") == ["found", "quote-not-found"]


def test_quotes_without_a_sources_folder_are_not_checked(folder):
    folder.ledger("a.ledger.jsonl", [record(1), record(2), record(3, withdrawn="Wrong.")])
    [entry] = [one for one in folder.lint()["not_checked"] if one["rule"] in RULES]
    assert (entry["rule"], entry["records"]) == ("quote-not-found", ["R-0001", "R-0002"])
    assert folder.run("--strict").status == 0
    assert reasons(folder, "--ignore", "quote-not-found") == ""
    folder.write("sources/another.txt", QUOTE)
    assert "there is no source file" in reasons(folder)


def test_the_folders_beside_the_work_from_settings_and_from_the_flag(repo, tmp_path):
    keys = ["beside", "Müller:2020", "given", "nested"]
    for name in ("paper/sources/beside.txt", "my library/mu\u0308ller_2020.txt", "my library/a/nested.txt"):
        repo.write(name, QUOTE)
    (tmp_path / "given.txt").write_text(QUOTE)
    repo.write("paper/main.md", "Text.")
    repo.write("ledger-lint.toml", 'sources = ["my library"]')
    work = {"title": "Orchids", "type": "manuscript", "location": "paper/main.md"}
    repo.ledger("a.ledger.jsonl", [record(at, key=key) for at, key in enumerate(keys, 1)], header(work=work))
    assert repo.lint()["summary"]["quotes_found"] == 3
    assert repo.lint("--sources", tmp_path)["summary"]["quotes_found"] == 4
    assert repo.run("--sources", "nowhere").status == 2


def test_tracked_settings_cannot_point_outside_the_project(repo, tmp_path):
    (tmp_path / "library").mkdir()
    (tmp_path / "library" / "orchids2020.txt").write_text(QUOTE)
    repo.write("ledger-lint.toml", 'sources = ["../library"]')
    assert lint_quotes(repo, QUOTE) == ["found"]
    for options in (Options(confine_to=repo.path), Options(confine_to=repo.path, sources=(tmp_path,))):
        skipped = run.lint([repo.path], options).not_checked
        assert ["outside the allowed" in one.reason for one in skipped if one.rule in RULES] == [True]
    repo.commit()
    assert lint_quotes(repo, QUOTE) == [UNCHECKED]
    assert "name it with `--sources`" in reasons(repo)
    assert lint_quotes(repo, QUOTE, arguments=("--sources", "../library")) == ["found"]


def test_keys_and_links_do_not_lead_out_of_the_project(folder, tmp_path):
    need(sys.platform != "win32", "symlinks")
    (tmp_path / "orchids2020.txt").write_text(QUOTE)
    (folder.path / "sources").symlink_to(tmp_path)
    assert lint_quotes(folder, QUOTE) == [UNCHECKED]
    (folder.path / "sources").unlink()
    (folder.path / "sources").mkdir()
    (folder.path / "sources" / "orchids2020.txt").symlink_to(tmp_path / "orchids2020.txt")
    os.mkfifo(folder.path / "sources" / "pipe.txt")
    assert lint_quotes(folder, QUOTE, {"key": "../../orchids2020"}, {"key": "pipe"}) == [UNCHECKED] * 3


def test_the_bibliography_names_files_within_the_folders(folder):
    for name in ("sources/files/12/Smith - 2020.txt", "sources/Copied.txt", "notes/Elsewhere.txt"):
        folder.write(name, QUOTE)
    folder.write(
        "refs.bib",
        "@article{a, file = {Full Text:sources/files/12/Smith - 2020.txt:text/plain}}\n"
        "@article{b, file = {/home/somebody/Zotero/Copied.txt}}\n@article{c, file = {notes/Elsewhere.txt}}",
    )
    folder.write("ledger-lint.toml", '[ledgers."a.ledger.jsonl"]\nbibliography = ["refs.bib"]')
    outcomes = lint_quotes(folder, {"key": "a"}, {"key": "a", "quote": INVENTED}, {"key": "b"}, {"key": "c"})
    assert outcomes == ["found", "quote-not-found", "found", UNCHECKED]


@pytest.mark.slow
def test_a_pdf_with_the_doi_confirms_but_never_accuses(folder):
    folder.write("sources/download (3).pdf", ARTICLE)
    outcomes = lint_quotes(
        folder,
        FILLER,
        INVENTED,
        "recovery was 10.72 %",
        {"quote": "Cattle came to the fields", "locator": {"page": 99}},
        {"quote": FILLER, "doi": "10.1234/orchid"},
    )
    assert outcomes == ["found", UNCHECKED, UNCHECKED, "unchecked wrong-page", UNCHECKED]


PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
SHIFTED = "".join(chr(ord(letter) - 29) if letter.isalpha() else letter for letter in FILLER).replace(
    "^", "!"
)
ORNAMENTS = "<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
UNREADABLE = {
    "empty": (b"", "damaged"),
    "cut off": (ARTICLE[:300], "damaged"),
    "a login page": (b"<html>Please sign in</html>", "damaged or not a PDF"),
    "encrypted": (document([column(FILLER)], trailer=LOCK), "encrypted"),
    "a scan": (document(["", ""]), "scan"),
    "a scan with a cover": (document([column(FILLER), "", "", ""]), "scan"),
    "a stamped scan": (
        document([PICTURE + line("This content was downloaded from an archive, on its terms", 72, 30)] * 4),
        "scan",
    ),
    "a recognised scan": (document([column(FILLER * 3, invisible=True)]), "recognised text"),
    "text under a picture": (document([column(FILLER * 3) + PICTURE]), "recognised text"),
    "a font that maps to ornaments": (document([column(FILLER, font=3)], fonts=[ORNAMENTS]), "wrongly"),
    "a font with no map": (document([column(SHIFTED)]), "maps characters wrongly"),
}


@pytest.mark.slow
def test_files_that_cannot_be_read_are_not_checked(folder):
    for at, (content, _) in enumerate(UNREADABLE.values()):
        folder.write(f"sources/{at:02}.pdf", content)
    outcomes = lint_quotes(folder, *({"key": f"{at:02}"} for at in range(len(UNREADABLE))))
    assert dict(zip(UNREADABLE, outcomes, strict=True)) == dict.fromkeys(UNREADABLE, UNCHECKED)
    given = sorted(one["reason"] for one in folder.lint()["not_checked"] if one["rule"] == "quote-not-found")
    assert all(cause in reason for (_, cause), reason in zip(UNREADABLE.values(), given, strict=True))


def sabotage(monkeypatch, tally, mishap, times=99):
    """The reader has this mishap the first few times that it opens bad.pdf. `tally` grows by each."""
    tally.write_text("")
    code = f"""
import os, time, pypdfium2
real, tally = pypdfium2.PdfDocument, {str(tally)!r}
def opening(file):
    if 'bad.pdf' in str(file) and os.path.getsize(tally) < {times}:
        with open(tally, 'a') as opened:
            opened.write('.')
        {mishap}
    return real(file)
pypdfium2.PdfDocument = opening
"""
    monkeypatch.setattr(client, "_START", code + client._START)
    if patience := {"time.sleep(9)": 1.5, "while True: pass": 4}.get(mishap):
        monkeypatch.setattr(client, "PATIENCE_SECONDS", patience)


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["os.kill(os.getpid(), 9)", "time.sleep(9)"])
def test_a_reader_that_is_killed_or_paused_once_changes_nothing(folder, monkeypatch, tmp_path, mishap):
    sabotage(monkeypatch, tmp_path / "tally", mishap, times=1)
    folder.write("sources/bad.pdf", ARTICLE)
    assert lint_quotes(folder, {"key": "bad", "quote": INVENTED}) == ["quote-not-found"]


@pytest.mark.slow
def test_a_reader_that_keeps_being_killed_is_no_fault_of_the_file(folder, monkeypatch, tmp_path):
    need(sys.platform != "win32", "signals")
    folder.write("sources/bad.pdf", ARTICLE)
    with monkeypatch.context() as patch:
        sabotage(patch, tmp_path / "tally", "os.kill(os.getpid(), 9)")
        assert lint_quotes(folder, {"key": "bad", "quote": FILLER}) == [UNCHECKED]
    assert lint_quotes(folder, {"key": "bad", "quote": FILLER}) == ["found"]


@pytest.mark.parametrize("mishap", ["while True: pass", "os.abort()"])
@pytest.mark.slow
def test_a_hang_or_crash_costs_one_file_in_one_run(folder, monkeypatch, tmp_path, mishap):
    sabotage(monkeypatch, tmp_path / "tally", mishap)
    folder.write("sources/bad.pdf", ARTICLE)
    folder.write("sources/good.pdf", ARTICLE)
    assert lint_quotes(folder, {"key": "bad"}, {"key": "good", "quote": FILLER}) == [UNCHECKED, "found"]
    assert "bad.pdf hangs or crashes" in reasons(folder)
    assert lint_quotes(folder, {"key": "bad", "quote": INVENTED}) == [UNCHECKED]
    assert (tmp_path / "tally").read_text() == ".."


@pytest.mark.slow
def test_the_cache_serves_until_the_file_changes(folder, monkeypatch):
    folder.write("sources/orchids2020.pdf", ARTICLE)
    folder.write("pypdfium2.py", "raise SystemExit('a module of the project was imported')")
    assert lint_quotes(folder, FILLER) == ["found"]
    with monkeypatch.context() as patch:
        patch.setattr(client, "_START", "raise SystemExit")
        assert lint_quotes(folder, FILLER, "The meadows were mapped") == ["found", "found"]
        folder.write("sources/orchids2020.pdf", document([column(f"{QUOTE}.")]))
        assert "did not start" in reasons(folder)
    assert lint_quotes(folder, FILLER) == ["quote-not-found"]
    assert sorted(os.listdir(folder.path)) == ["a.ledger.jsonl", "pypdfium2.py", "sources"]


def test_a_first_run_reports_progress(folder):
    folder.write("sources/orchids2020.txt", QUOTE)
    folder.ledger("a.ledger.jsonl", [record()])
    messages = []
    with progress.told_to(messages.append):
        run.lint([folder.path], Options())
    assert "Checking quotes against source 1 of 1" in messages
    assert messages[-1] == ""


@pytest.mark.slow
def test_mutated_files_never_crash_or_confirm_an_invention(folder):
    chance = random.Random(7)
    originals = [("pdf", ARTICLE)] * 4 + TEXTS
    for at in range(60):
        suffix, content = chance.choice(originals)
        data = bytearray(content)
        for _ in range(chance.randint(1, 8)):
            start = chance.randrange(len(data))
            data[start : start + chance.randint(0, 3)] = chance.choices(b"<>&()[]/\\ 09.-\n\f\0\xff", k=2)
        folder.write(f"sources/{at}.{suffix}", bytes(data))
    quotes = ("Sheep were not kept out all year", "The café’s yield never fell by 3.5 %")
    outcomes = lint_quotes(
        folder, *({"key": str(at), "quote": quote} for at in range(60) for quote in quotes)
    )
    assert set(outcomes) == {"quote-not-found", UNCHECKED}


PIECES = st.sampled_from(
    [*"ab fi12.,-−<\n\f½é´ﬁ[]…\0\ufdd0\ufdd1\ufdd2\ufdd3\ufffe²한\u1100\u1161\u0301", "<sup>", "<![", "\n\n"]
)
FUZZ_TEXT = st.lists(PIECES, max_size=40).map("".join)


@pytest.mark.fuzz
@bounded
@given(FUZZ_TEXT, FUZZ_TEXT, st.integers(0, 40), st.integers(0, 40))
def test_any_text_gets_a_verdict(text, other, start, end):
    readings = [markup.Markup(text).text(), *markup.source_of_markdown(text, False).pages]
    sources = [Source(text.split("\f")), Source(readings, is_paged=False, has_lines=False)]
    questions = [
        Question(text[start:end], None, other, other, other),
        Question(other),
        Question("zq" + other),
    ]
    for source in sources:
        assert list(examine.examine(source, questions))[2].result != "found"


@pytest.mark.slow
def test_files_that_are_read_side_by_side_keep_their_own_fates(folder, monkeypatch, tmp_path):
    sabotage(monkeypatch, tmp_path / "tally", "os.abort()")
    keys = ["a", "b", "bad", "c", "damaged", "d"]
    for key in keys:
        folder.write(f"sources/{key}.pdf", b"%PDF-1.4" if key == "damaged" else ARTICLE)
    quotes = [{"key": key, "quote": INVENTED if key == "c" else FILLER} for key in keys]
    expected = ["found", "found", UNCHECKED, "quote-not-found", UNCHECKED, "found"]
    assert lint_quotes(folder, *quotes) == lint_quotes(folder, *quotes) == expected
    assert (tmp_path / "tally").read_text() == ".."


@pytest.mark.slow
def test_closing_a_reader_ends_a_job_that_hangs_and_blames_no_file(folder, monkeypatch, tmp_path):
    sabotage(monkeypatch, tally := tmp_path / "tally", "time.sleep(600)", times=2)
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 600)
    file, reader = folder.write("bad.pdf", ARTICLE), client.PdfReader()
    job = reader.threads.submit(read_pdf, file, reader)
    while not (tally.read_text() or job.done()):
        time.sleep(0.01)
    reader.close()
    assert not job.exception().lasting
    assert tally.read_text() == "."

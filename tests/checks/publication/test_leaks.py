"""`private-text-tracked`: no route for a private quote, and silence on what is meant to be public."""

import html
import json
import subprocess
import textwrap
import unicodedata
from urllib.parse import quote as percent_encoded

import pytest
import yaml

from ledger_lint.ledger.copied import LongRuns
from ledger_lint.ledger.model import Entry
from ledger_lint.text.folding import bare_letters
from tests.papers_in_git import (
    BIBLIOGRAPHY,
    EXPORT,
    PRIVATE,
    PRIVATE_SETTINGS,
    QUOTES,
    SETTINGS,
    added,
    backing,
    clone,
    commit_id,
    export,
    private_paper,
    staged,
    write_paper,
)
from tests.support import COMMAND, corpus, dump

RULE = "private-text-tracked"
ASH, BIRCH = QUOTES["ash"], QUOTES["birch"]
WRAPPED = textwrap.fill(ASH, 20)


@pytest.fixture
def paper(repo):
    return private_paper(repo)


SPELLINGS = {
    "as it is": ASH,
    "in JSON": json.dumps({"a": WRAPPED}),
    "in JSON in JSON": json.dumps(json.dumps({"a": WRAPPED})),
    "in YAML": yaml.safe_dump({"a": WRAPPED}, default_style='"', width=30),
    "in HTML": html.escape(BIRCH).replace("inner", "<mark class='x'>inner</mark>"),
    "in an attribute": f'<a title="{html.escape(BIRCH)}">',
    "with entities": ASH.replace("ß", "&szlig;").replace(" ", "&nbsp;"),
    "in a link": "https://example.org/?q=" + percent_encoded(ASH),
    "in LaTeX": ASH.replace("reed beds", r"\textbf{reed beds}"),
    "in a comment": textwrap.indent(WRAPPED, "# "),
    "in capitals": ASH.upper(),
    "in UTF-16": ASH.encode("utf-16"),
    "in Windows-1252": ASH.encode("cp1252"),
    "cut short": ASH[:84] + "…",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_quote_is_found_however_it_is_spelled(paper, spelling):
    paper.write("notes", SPELLINGS[spelling])
    assert added(paper) == [(RULE, "notes")]


def test_the_finding_names_the_line_and_the_record_but_not_the_text(paper):
    paper.write("notes.txt", f"One\n\nTwo\nIt says: {BIRCH}\n")
    paper.git("add", "-A")
    (finding,) = staged(paper)
    assert (finding["line"], "R-0002" in finding["message"], "fjord" in str(finding)) == (4, True, False)


def test_a_leak_draws_no_advice_to_add_more_as_other_errors_do(paper, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    write_paper(paper, "ash", "birch", "cedar")
    paper.git("add", "-A")
    assert "`git add` what you changed" in paper.run("check", "--staged").out
    paper.write("notes.txt", BIRCH)
    paper.git("add", "-A")
    shown = paper.run("check", "--staged").out
    assert RULE in shown and "`git add` what you changed" not in shown


@pytest.mark.slow
def test_what_our_own_commands_hand_out_is_found(paper):
    paper.write(SETTINGS, f'exclude = ["archive/"]\n{PRIVATE_SETTINGS}')
    paper.commit()
    paper.write("archive/evidence.jsonl", paper.read(PRIVATE))
    paper.write("new.yaml", yaml.safe_dump({"claim": "X holds.", "quote": ASH}))
    paper.write("packet.json", paper.run("review", PRIVATE, "--packet").out)
    paper.write("found.txt", paper.run("find", PRIVATE, "--format", "json").out)
    paper.run("summary", PRIVATE, "../summary.html", "--level", "full")
    paper.write("summary.html", paper.read("../summary.html"))
    before, names = (
        commit_id(paper),
        ["archive/evidence.jsonl", "found.txt", "new.yaml", "packet.json", "summary.html"],
    )
    assert added(paper) == [(RULE, name) for name in names]
    paper.commit()
    in_ci = paper.lint(clone(paper).path, "--since", before)["findings"]
    assert [(one["rule"], one["path"]) for one in in_ci] == [(RULE, name) for name in names]


def test_one_mistake_gives_one_finding(paper):
    paper.write("copy.jsonl", paper.read(PRIVATE).replace("../paper", "paper"))
    paper.git("add", "-f", PRIVATE)
    assert added(paper) == [("private-tracked", "copy.jsonl"), ("private-tracked", PRIVATE)]


def test_an_excluded_private_ledger_is_guarded_too(paper):
    paper.write(SETTINGS, f'exclude = ["ledger/"]\n{PRIVATE_SETTINGS}')
    paper.commit()
    paper.write("notes.txt", f"See {ASH} and more.")
    assert added(paper) == [(RULE, "notes.txt")]


def test_settings_that_were_never_added_guard_the_commit(paper):
    paper.git("rm", "-q", "--cached", SETTINGS)
    paper.git("commit", "-qm", "Keep the settings to myself")
    paper.write("notes.txt", f"See {ASH} and more.")
    paper.git("add", "notes.txt")
    assert [finding["rule"] for finding in staged(paper)] == [RULE]


def test_the_first_commit_is_searched(repo):
    private_paper(repo).git("update-ref", "-d", "HEAD")
    repo.write("notes.txt", ASH)
    assert added(repo) == [(RULE, "notes.txt")]


@pytest.mark.slow
def test_only_the_change_is_searched(paper):
    paper.write("old.txt", ASH)
    paper.commit()
    paper.write("untracked.txt", ASH)
    paper.write("old.txt", ASH)
    assert staged(paper) == paper.rules() == []
    assert paper.rules("--since", "HEAD~") == paper.rules("--rev", "HEAD") == [RULE]
    paper.write("old.txt", f"{ASH}, I think")
    assert paper.rules() == [RULE]


@pytest.mark.slow
def test_a_merge_is_blamed_only_for_what_it_brings_itself(paper):
    paper.git("checkout", "-qb", "side")
    paper.write("theirs.txt", ASH)
    paper.commit()
    paper.git("checkout", "-q", "main")
    paper.git("merge", "--no-ff", "--no-commit", "side")
    assert staged(paper) == []
    paper.write("ours.txt", BIRCH)
    assert added(paper) == [(RULE, "ours.txt")]
    paper.commit()
    assert [one["path"] for one in paper.lint("--since", "side")["findings"]] == ["ours.txt"]


QUIET = {
    "stock wording": ("notes.txt", "We saw nine of the twelve reed beds at Großsee, and the inner fjord."),
    "a masked quote": ("notes.txt", "Marsh harriers abandoned … in a row"),
    "a BibTeX abstract": ("refs.bib", f"{BIBLIOGRAPHY}@book{{x, abstract = {{Birds. {ASH}.}}, year = 2020}}"),
    "an abstract with TeX": ("library.bib", "@book{x, abstract = {" + ASH.replace("ß", r"{\ss}") + "}}"),
    "an RIS abstract": ("library.ris", f"TY  - JOUR\nAB  - {WRAPPED}\nER  - \n"),
    "a CSL abstract": ("library.json", json.dumps([{"id": "x", "abstract": ASH}])),
    "a cited title": ("refs.bib", BIBLIOGRAPHY.replace("On ash", ASH)),
    "a picture": ("figure.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "the figure's PDF": ("figure.pdf", b"%PDF-1.7\n"),
    "a note on the sources": ("sources/README.md", "Put the PDFs here."),
}


@pytest.mark.parametrize("case", QUIET)
def test_near_misses(paper, case):
    paper.write(*QUIET[case])
    assert [rule for rule, _ in added(paper) if rule != "quote-unconfirmed"] == []


def test_a_note_in_a_bibliography_is_no_abstract(paper):
    paper.write("refs.bib", f"{BIBLIOGRAPHY}@book{{x, abstract = {{{BIRCH}}}, annote = {{{ASH}}}}}")
    assert added(paper) == [(RULE, "refs.bib")]


@pytest.mark.slow
def test_what_the_author_quotes_openly_may_stand_in_rendered_copies(paper):
    write_paper(paper, "ash", "birch", more=f'As they put it, "{ASH.replace("nine", "*nine*")}".\n')
    paper.write("docs/index.html", f"<p>As they put it, “{ASH.replace('nine', '<em>nine</em>')}”.</p>")
    assert added(paper) == []
    paper.commit()
    write_paper(paper, "ash", "birch")
    paper.write("docs/index.html", "<p>Cut.</p>")
    paper.commit()
    assert paper.rules("--since", "HEAD~2") == []
    paper.write("docs/index.html", f"<p>{BIRCH}</p>")
    assert added(paper) == [(RULE, "docs/index.html")]


@pytest.mark.slow
def test_what_a_masked_export_shows_may_be_shown(paper):
    export(paper, "--level", "masked", "--max-words", "25")
    assert paper.run("summary", EXPORT, "summary.html").status == 0
    assert ASH in paper.read(EXPORT) and added(paper) == []
    paper.commit()
    export(paper)
    paper.run("summary", PRIVATE, "summary.html", "--level", "masked", "--force")
    paper.commit()
    assert paper.rules("--since", "HEAD~2") == []


def test_a_quote_may_be_made_public_by_its_record(paper):
    paper.write(SETTINGS, f'{PRIVATE_SETTINGS}[ledgers."{PRIVATE}"]\nignore = {{ R-0001 = ["{RULE}"] }}\n')
    paper.commit()
    paper.write("notes.txt", ASH)
    assert added(paper) == []
    paper.write("notes.txt", f"{ASH}\n{BIRCH}")
    assert added(paper) == [(RULE, "notes.txt")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sources/ash.pdf", b"%PDF-1.7\n"),
        ("sources/Ash 2020.pdf", b"%PDF-1.7\n"),
        ("sources/report.txt", ASH),
    ],
)
def test_a_tracked_source_is_an_error_unless_its_very_path_is_public(paper, name, content):
    paper.write(name, content)
    paper.git("add", "-A")
    assert [(one["path"], one["severity"]) for one in staged(paper, "--select", RULE)] == [(name, "error")]
    paper.write(SETTINGS, f'public = ["sources/*"]\n{PRIVATE_SETTINGS}')
    assert added(paper, "--select", RULE) == [(RULE, name)]
    paper.write(SETTINGS, f'public = ["{name}"]\n{PRIVATE_SETTINGS}')
    assert added(paper, "--select", RULE) == []


def test_a_clone_without_the_ledger_says_that_it_saw_less(paper):
    paper.write("notes.txt", f"They say that {ASH}, and so on.")
    paper.commit()
    report = paper.lint(clone(paper).path, "--since", "HEAD~")
    assert (report["findings"], RULE in [one["rule"] for one in report["not_checked"]]) == ([], True)


def tracked_as(repo, name, settings):
    repo.write(name, dump("jsonl", [backing("ash")]))
    for file, patterns in settings.items():
        repo.write(file, f"private = {json.dumps(patterns, ensure_ascii=False)}\n")
    repo.git("add", "-A")
    return "private-tracked" in repo.rules()


@pytest.mark.parametrize("ignores_case", [True, False])
def test_patterns_follow_gits_case_setting(repo, ignores_case):
    repo.git("config", "core.ignorecase", str(ignores_case))
    assert tracked_as(repo, "Ledger/a.jsonl", {SETTINGS: ["ledger/*.jsonl"]}) is ignores_case


@pytest.mark.parametrize("forms", [("NFD", "NFC"), ("NFC", "NFD")])
def test_patterns_match_either_unicode_form(repo, forms):
    name, pattern = (unicodedata.normalize(form, "thèse.jsonl") for form in forms)
    assert tracked_as(repo, name, {SETTINGS: [pattern]})
    repo.git("rm", "-q", "--cached", name)
    repo.write(".gitignore", "*.jsonl\n")
    assert repo.lint()["summary"]["ledgers"] == 1


@pytest.mark.parametrize(
    ("pattern", "name", "is_private"),
    [
        ("a.jsonl", "my [1]/deep/a.jsonl", True),
        ("/a.jsonl", "my [1]/a.jsonl", True),
        ("ledger/", "my [1]/ledger/a.jsonl", True),
        ("/a.jsonl", "my [1]/deep/a.jsonl", False),
        ("a.jsonl", "other/a.jsonl", False),
    ],
)
def test_patterns_in_nested_settings_are_honoured(repo, pattern, name, is_private):
    assert tracked_as(repo, name, {f"my [1]/{SETTINGS}": [pattern]}) is is_private


def test_nested_settings_that_do_not_parse_stop_the_run_only_if_they_may_hide_a_pattern(repo):
    repo.ledger("a.jsonl", [backing("ash")])
    for text, status in (('private = ["a', 2), ('exclude = ["a', 0)):
        repo.write(f"paper/{SETTINGS}", text)
        assert repo.run().status == status


@pytest.mark.slow
def test_real_papers_share_a_long_run_only_where_one_copied_from_another():
    def lines(name):
        return [json.loads(line) for line in corpus(f"passages/{name}.jsonl").read_text("utf-8").splitlines()]

    papers = {one["paper"]: one["sentences"] for one in lines("papers")}
    quotes = {name: LongRuns(Entry(None, (), {"quote": one}) for one in papers[name]) for name in papers}
    citing = lines("queries")
    copied = [
        one for one in citing if any(quotes[one["paper"]].in_letters(bare_letters(one["citing_sentence"])))
    ]
    assert (len(copied), len(citing)) == (7, 238)


def test_patterns_with_accents_hold_in_a_locale_without_them(repo, monkeypatch):
    assert tracked_as(repo, "thèse.jsonl", {SETTINGS: ["thèse.jsonl"]})
    for name, value in (("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONCOERCECLOCALE", "0")):
        monkeypatch.setenv(name, value)
    assert b"private-tracked" in subprocess.run([*COMMAND, "--staged"], capture_output=True).stdout


@pytest.mark.parametrize("name", ["docs/sources/notes.txt", "sources/backup.txt"])
def test_not_all_in_a_folder_called_sources_is_a_source(paper, name):
    paper.write(name, paper.read(PRIVATE) if "backup" in name else ASH)
    paper.git("add", "-A")
    assert ["cited work" in one["message"] for one in staged(paper, "--select", RULE)] == [False]


def test_nested_settings_guard_the_commit_even_if_it_lacks_them(repo):
    repo.ledger("other.jsonl", [])
    repo.write(f"paper/{SETTINGS}", 'private = ["a.jsonl"]')
    repo.ledger("paper/a.jsonl", [backing("ash")])
    repo.git("add", "paper/a.jsonl")
    assert [one["rule"] for one in staged(repo)] == [RULE]
    repo.git("reset", "-q")
    repo.git("add", "other.jsonl", f"paper/{SETTINGS}")
    repo.git("commit", "-qm", "Start")
    repo.git("rm", "-q", f"paper/{SETTINGS}")
    assert [one["rule"] for one in staged(repo)] == ["check-weakened"]


def test_a_part_of_a_co_authors_quote_is_known_from_the_source(paper, monkeypatch):
    other = clone(paper)
    monkeypatch.chdir(other.path)
    other.write(".git/info/exclude", "sources/\n")
    other.write("notes.md", f"In their words, {ASH[15:]}.\n")
    assert added(other) == []
    other.write("sources/ash.txt", f"We counted birds. {ASH}. Then it rained.")
    assert added(other) == [(RULE, "notes.md")]
    other.write("notes.md", "We counted birds, and then it rained on the reed beds.\n")
    assert added(other) == []

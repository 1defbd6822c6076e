"""A backed sentence is remembered, and a change to it fails until someone accepts it."""

import json

import pytest

from tests.backed_papers import (
    LEDGER,
    accept,
    back,
    edit,
    errors,
    last_line,
    set_up,
    states,
    succeed,
    write_paper,
)
from tests.checks.manuscript.papers import backing, head
from tests.manuscript.support import docx, field, paragraph, run
from tests.support import corpus

SENTENCE = "In grey marshes, winter grazing brings flowering forward by four days"
FRAGMENT = "brings flowering forward"
CITES = {"paper.md": "[@ash]", "paper.tex": r"\cite{ash}", "paper.typ": "@ash"}
either_anchor = pytest.mark.parametrize("anchor", [SENTENCE, FRAGMENT], ids=["whole", "fragment"])


@pytest.fixture
def backed(folder):
    back(set_up(folder, f"Orchids are rare. {SENTENCE} [@ash]. Voles eat them."), FRAGMENT)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("in_git", [True, False], ids=["git", "no git"])
@pytest.mark.parametrize("words", [slice(None), slice(2, 6)], ids=["whole", "fragment"])
def test_every_edit_of_the_shared_cases(folder, in_git, words):
    lines = (corpus().parent / "cases" / "edits.jsonl").read_text("utf-8").replace("@k", "@ash").splitlines()
    rows = list(map(json.loads, lines))
    if in_git:
        folder.git("init", "-q")
    sentences = list(dict.fromkeys(row["before"] for row in rows))
    set_up(folder, *sentences)
    for sentence in sentences:
        back(folder, " ".join(sentence.removesuffix(" [@ash].").split()[words]))
    for row in rows:
        write_paper(folder, *sentences)
        if in_git:
            folder.commit()
        edit(folder, row["before"], row["after"])
        expected = ["sentence-changed"] * (row["right"] == "asks")
        assert folder.rules("--ignore", "number-not-in-quote", *["--since", "HEAD"] * in_git) == expected, row


@either_anchor
@pytest.mark.parametrize(
    "paper",
    [
        "However, in gray marshes winter *grazing* also brings **flowering** forward by 4 days [@ash].",
        f"{SENTENCE} [see @ash, p. 4].",
        f"# Discussion\n\nVoles are common.\n\nMice are not. {SENTENCE} [@ash].",
        f"{SENTENCE} [@ash].\n\n# Summary\n\n{SENTENCE} [@ash].",
        "In grey marshes [@ash], winter grazing\nbrings flowering\nforward by four days.",
    ],
)
def test_a_harmless_edit_is_silent_and_needs_no_change_to_any_file(folder, anchor, paper):
    back(set_up(folder, f"{SENTENCE} [@ash]."), anchor)
    write_paper(folder, paper)
    assert folder.rules() == [] and set(states(folder)) == {"backed"}


@pytest.mark.parametrize("new", [r"\citep[p.~4]{ash}", r"\parencite{ash}", r"(see \cite{ash})"])
def test_the_citing_command_may_change(folder, new):
    back(set_up(folder, rf"{SENTENCE}~\cite{{ash}}.", name="paper.tex"), SENTENCE)
    edit(folder, r"\cite{ash}", new, "paper.tex")
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("name", "citation", "asks"),
    [
        ("paper.md", "[but see @ash, p. 4]", True),
        ("paper.md", "[contra @ash]", True),
        ("paper.md", "[@ash, in children only]", True),
        ("paper.md", "[see also, e.g., @ash, chap. IV, Fig. 2a and references therein]", False),
        ("paper.md", "[@ash; but see @birch]", False),
        ("paper.tex", r"\citep[but see][]{ash}", True),
        ("paper.tex", r"\citep[see, \emph{e.g.},][pp.~xii--xiv, \S 3]{ash}", False),
    ],
)
def test_a_note_that_does_more_than_point_is_part_of_the_sentence(folder, name, citation, asks):
    back(set_up(folder, f"{SENTENCE} {CITES[name]}.", name=name), FRAGMENT)
    edit(folder, CITES[name], citation, name)
    assert ("sentence-changed" in errors(folder)) == asks


@either_anchor
@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("In grey", "It is false that in grey", "“It is false that” came in"),
        ("brings", "is unlikely to bring", "“brings” became “is unlikely to bring”"),
        ("four", "five", "“four” became “five”"),
    ],
)
def test_a_change_gives_one_finding_in_the_manuscript(folder, anchor, old, new, shown):
    back(set_up(folder, "Orchids are rare.", f"{SENTENCE} [@ash; @birch]."), anchor)
    back(folder, anchor, "birch")
    edit(folder, old, new)
    [finding] = folder.lint()["findings"]
    assert (finding["rule"], finding["path"], finding["line"]) == ("sentence-changed", "paper.md", 7)
    assert shown in finding["message"] and states(folder) == ["open", "open"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("paper.md", "10^5^ voles", "105 voles"),
        ("paper.md", "10^5^ voles", "10^-5^ voles"),
        ("paper.md", "not many voles", "~~not~~ many voles"),
        ("paper.md", "not many voles", "<!-- not --> many voles"),
        ("paper.md", "10<sup>5</sup> voles", "105 voles"),
        ("paper.md", r"$a \succ b$ voles", r"$a \prec b$ voles"),
        ("paper.typ", "$10^5$ voles", "$105$ voles"),
        ("paper.typ", "not many voles", "#strike[not] many voles"),
        ("paper.md", r"$\alpha \le 1$ voles", r"$\alpha \ge 1$ voles"),
        ("paper.tex", "$10^5$ voles", "$105$ voles"),
        ("paper.tex", r"10\textsuperscript{5} voles", "105 voles"),
        ("paper.tex", r"$\frac{1}{2}$ of voles", "$12$ of voles"),
        ("paper.tex", r"$\sqrt{2}$ voles", "$2$ voles"),
        ("paper.tex", r"$\sim 5$ voles", "$5$ voles"),
        ("paper.tex", r"\SI{5}{\milli\gram} of voles", r"\SI{5}{\kilo\gram} of voles"),
        ("paper.tex", "not many voles", r"\sout{not} many voles"),
        *(
            (name, f"${old}$ voles", f"${new}$ voles")
            for name in CITES
            for old, new in [("2^n", "2 n"), ("x_2", "x^2"), ("a - b", "a b"), ("[0, 1]", "(0, 1)")]
        ),
        ("paper.tex", r"\(\hat{x}\) voles", r"\(\bar{x}\) voles"),
        ("paper.tex", "$e^{a+b}$ voles", "$e^a+b$ voles"),
        ("paper.tex", r"\begin{equation}e^{-x}\end{equation}", r"\begin{equation}e^{x}\end{equation}"),
        ("paper.tex", r"\Sexpr{mean(n)} voles", r"\Sexpr{max(n)} voles"),
        ("paper.md", "`r mean(n)` voles", "`r max(n)` voles"),
        ("paper.tex", r"\ourmodel{} voles", r"\baseline{} voles"),
    ],
)
def test_markup_that_says_something_counts(folder, name, old, new):
    assert errors_after(folder, name, old, new) == ["sentence-changed"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("paper.md", "CO2 and 5 m2 of voles", "CO~2~ and 5 m^2^ of voles"),
        ("paper.md", "10^5^ voles", "$10^{5}$ voles"),
        ("paper.tex", "the voles", r"the \emph{voles}\linebreak{} \hfill\newline"),
        ("paper.tex", r"$x^2-(a+b_{max})$ voles", r"\( x^{2} - \left(a + b_\mathrm{max}\right) \) voles"),
        ("paper.tex", "$p<0.05$ and CO$_2$ voles", r"$p$ < 0.05 and CO\textsubscript{2} voles"),
        ("paper.md", "$R^2$ voles", "*R*^2^ voles"),
        ("paper.md", "`r round(n,1)` voles", "`r round(n, 1)` voles"),
        ("paper.tex", "the voles", r"the \ourstyle{voles}"),
        ("paper.tex", r"voles (Fig.~\ref{a})", r"voles (Fig.~\ref{b})"),
    ],
)
def test_other_markup_does_not(folder, name, old, new):
    assert errors_after(folder, name, old, new) == []


@pytest.mark.parametrize("ending", ["24 h", "4 °C", "vitamin D", "Appendix A", "voles, etc", "Berg et al"])
def test_the_sentence_before_may_end_in_an_abbreviation(folder, ending):
    back(set_up(folder, "Grazing drove the voles away [@ash]."), "Grazing drove")
    edit(folder, "Grazing", f"We came to {ending}. Grazing")
    assert errors(folder) == []


def test_a_long_change_is_not_shown_without_its_negation(folder):
    errors_after(folder, "paper.md", "voles", "voles in the first year of the long study but never later")
    assert "“in the first year of the long study … never …” came in" in folder.run().out


def errors_after(folder, name, old, new):
    back(set_up(folder, f"Grazing drove {old} from the plots {CITES[name]}.", name=name), "Grazing drove")
    edit(folder, old, new, name)
    return errors(folder)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ('<w:vertAlign w:val="superscript"/>', 1),
        ("<w:vanish/>", 1),
        ("<w:strike/>", 1),
        ('<w:strike w:val="0"/>', 0),
        ("<w:b/>", 0),
    ],
)
def test_the_format_of_a_run_in_word(folder, format, expected):
    def save(format):
        five = f"<w:r><w:rPr>{format}</w:rPr><w:t>5</w:t></w:r>"
        folder.write("paper.docx", docx(paragraph(run("Grazing drove out 10"), five, run(" voles."))))

    save("")
    folder.ledger(LEDGER, [backing(1, "Grazing drove")], head("paper.docx"))
    succeed(folder, "reanchor")
    save(format)
    assert errors(folder) == ["sentence-changed"] * expected


@pytest.mark.slow
def test_a_change_outlasts_commits_and_other_writes_until_it_is_accepted(backed):
    backed.git("init", "-q")
    backed.commit()
    edit(backed, "four days", "five days")
    backed.commit()
    succeed(backed, "update", "R-0001", "note=Seen.")
    backed.run("--fix", "--fix-hashes")
    assert backed.run("reanchor", "--yes").status == 1
    backed.commit()
    assert errors(backed) == errors(backed, "--since", "HEAD") == ["sentence-changed"]

    before = backed.read(LEDGER)
    accept(backed, "R-0001", FRAGMENT)
    assert (backed.rules(), states(backed), backed.read(LEDGER)) == ([], ["backed"], before)
    assert json.loads(backed.read(".ledger-lint/sentences"))["accepted"]["by"] == "Bo"
    edit(backed, "five days", "four days")
    assert errors(backed) == ["sentence-changed"]


def test_restoring_the_sentence_settles_it(backed):
    edit(backed, "winter", "summer")
    assert states(backed) == ["open"]
    edit(backed, "summer", "winter")
    assert states(backed) == ["backed"]


def test_an_anchor_that_is_edited_by_hand_accepts_nothing(backed):
    edit(backed, "brings flowering forward", "puts flowering back")
    edit(backed, '"brings flowering forward"', '"puts flowering back"', LEDGER)
    assert errors(backed) == ["sentence-changed"]


def test_a_repeat_that_differs_is_not_covered(backed):
    write_paper(backed, f"{SENTENCE} [@ash].", f"{SENTENCE.replace('four', 'nine')} [@ash].")
    assert (errors(backed), states(backed)) == (["uncovered-citation"], ["backed", "open"])


def test_the_baseline_leaves_a_change_open_and_excuses_no_later_one(backed):
    edit(backed, "four days", "five days")
    succeed(backed, "--update-baseline")
    assert (backed.run().status, states(backed)) == (0, ["open"])
    assert last_line(backed).startswith("No errors")
    accept(backed, "R-0001", FRAGMENT)
    edit(backed, "five days", "six days")
    assert errors(backed) == ["sentence-changed"]


@pytest.mark.slow
def test_branches_that_back_different_sentences_remember_both_after_a_merge(repo):
    set_up(repo, f"{SENTENCE} [@ash].", "Filler.", "Cattle drive out voles [@birch].").commit()
    repo.git("switch", "-qc", "other")
    back(repo, "Cattle drive out voles", "birch")
    repo.commit()
    repo.git("switch", "-q", "main")
    back(repo, FRAGMENT)
    repo.commit()
    repo.git("merge", "other", check=False)
    assert repo.git("diff", "--name-only", "--diff-filter=U").stdout.split() == [LEDGER]
    succeed(repo, "merge")
    repo.commit()
    assert (repo.rules(), states(repo)) == ([], ["backed", "backed"])
    edit(repo, "voles [", "voles and mice [")
    edit(repo, "four days", "five days")
    assert errors(repo) == ["sentence-changed"] * 2


@pytest.mark.slow
def test_a_sentence_that_quotes_its_source_is_no_new_leak_once_remembered(repo):
    quoting = (
        "They say that “Marsh orchids on plots grazed in winter opened their first flowers early” [@ash]."
    )
    set_up(repo, quoting)
    succeed(repo, "init", "paper.md", "--public")
    back(repo, "They say that")
    repo.run("export", "evidence.public.jsonl", "--force")
    repo.git("add", "-A")
    assert repo.rules("--staged", "--since", "HEAD") == []


@pytest.mark.parametrize(("prefix", "expected"), [("but see", ["sentence-changed"]), ("see also", [])])
def test_the_prefix_of_a_zotero_citation(folder, prefix, expected):
    def save(**note):
        item = {"itemData": {"title": "On ash", "DOI": "10.1234/ash"}, **note}
        cited = field(f"ADDIN ZOTERO_ITEM CSL_CITATION {json.dumps({'citationItems': [item]})}")
        folder.write("paper.docx", docx(paragraph(run("Grazing drove out voles "), cited, run("."))))

    save()
    folder.ledger(LEDGER, [backing(1, "Grazing drove")], head("paper.docx"))
    succeed(folder, "reanchor")
    save(prefix=prefix)
    assert errors(folder) == expected

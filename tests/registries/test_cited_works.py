"""Every work that a manuscript cites is looked up and reported, record or no record."""

import re
import shlex
import subprocess
import sys
import zipfile

import pytest

from ledger_lint.checks.registries.rules import RULES
from tests.checks.manuscript.papers import backing, head, paper, tex
from tests.checks.manuscript.test_word import paragraph
from tests.registries.stand_in import CROSSREF, OPENALEX, SCHOLAR
from tests.server.client import connect
from tests.support import record

LEDGER, LOCK, SETTINGS = "evidence.ledger.jsonl", "ledger-lint.lock", "ledger-lint.toml"
OURS = {rule.name for rule in RULES}
TITLES = {
    "ash": "Grazing and the flowering of marsh orchids",
    "gone": "Voles are driven out by cattle in wet meadows",
    "late": "Sedges and the mowing of wet fens in autumn",
    "ghost": "Llamas as pollinators of arctic meadows",
    "lost": "Walruses and the seed banks of salt flats",
}
RULE_OF = {
    "gone": "retracted-source",
    "late": "citation-mismatch",
    "ghost": "fabricated-citation",
    "lost": "reference-not-found",
}


def entry(name, key=None):
    doi = "" if name == "lost" else f", doi={{10.1234/{name}}}"
    fields = f"title={{{TITLES[name]}}}, author={{Ash, Ada}}, journal={{Oikos}}, year={{2020}}{doi}"
    return f"@article{{{key or name}, {fields}}}\n"


def typed(name):
    return f"Ash A. {TITLES[name]}. Oikos. 2020;12(3):45-67."


def write(folder, body, *records, name="paper.md", more=""):
    """In Markdown the body starts on line 5. Its open work goes in the baseline."""
    paper(folder, body, *records, name=name)
    folder.write("refs.bib", "".join(map(entry, TITLES)) + more)
    folder.run("--update-baseline")


def recorded(number, anchor, key):
    return backing(
        number, anchor, key, **({"doi": None, "no_identifier_reason": "None."} if key == "lost" else {})
    )


def found(folder, *arguments):
    findings = folder.lint(*arguments)["findings"]
    return [(one["rule"], one["path"], one["line"]) for one in findings if one["rule"] in OURS]


def unchecked(folder):
    return [(one["rule"], one["path"]) for one in folder.lint()["not_checked"] if one["rule"] in OURS]


def outstanding(folder, *arguments):
    result = folder.run("verify", "--format", "json", *arguments)
    assert result.status == bool(result.json["summary"]["outstanding"])
    return result.json["summary"]["outstanding"]


def disputed(folder):
    return folder.lint()["summary"]["citations_disputed"]


def follow_the_advice(folder, text):
    waiver, table = re.search(r"put `(.*?)` under `(.*?)`", text).groups()
    folder.write(SETTINGS, f"{table}\n{waiver}\n")


@pytest.fixture(autouse=True)
def known(registries):
    for name, changes in {"ash": {}, "gone": {"retracted_at": (CROSSREF,)}, "late": {"year": 2011}}.items():
        registries.add(doi=f"10.1234/{name}", title=TITLES[name], authors=("Ash",), venue="Oikos", **changes)


@pytest.mark.parametrize("named", [(), ("paper.md",), (LEDGER,), ("refs.bib",), (".",)])
def test_each_work_is_reported_once_at_its_first_citation(folder, registries, named):
    write(folder, "\n\n".join(f"It {verb} [@{key}]." for verb in ("helps", "harms") for key in TITLES))
    assert (found(folder), ("fabricated-citation", "paper.md") in unchecked(folder)) == ([], True)
    assert outstanding(folder, *named) == {"retracted": 1, "mismatch": 1, "fabricated": 1, "not_found": 1}
    registries.requests.clear()
    folder.run("--update-baseline")
    assert found(folder) == [(rule, "paper.md", 7 + 2 * n) for n, rule in enumerate(RULE_OF.values())]
    assert (disputed(folder), unchecked(folder), registries.requests) == (4, [], [])


def test_a_true_paper_passes_whatever_else_its_bibliography_holds(folder):
    report = "@techreport{plan, title={A plan for the wet meadows}, author={{County Council}}, year={2019}}"
    write(folder, "It helps [@ash; @plan].", more=report)
    result = folder.run("verify")
    assert (result.status, found(folder), unchecked(folder)) == (0, [], [])
    assert result.out.endswith(
        "Nothing is outstanding but 1 that no registry can settle, to check by hand.\n"
    )
    assert "ghost" not in folder.read(LOCK)


@pytest.mark.slow
@pytest.mark.parametrize("key", RULE_OF)
def test_a_record_takes_the_finding_and_the_waiver_by_key_holds_for_it_too(folder, key):
    body = f"It helps [@{key}].\n\nIt harms [@{key}]."
    write(folder, body)
    follow_the_advice(folder, folder.run("verify").out)
    assert (outstanding(folder), found(folder), folder.lint()["summary"]["ignored"]) == ({}, [], 1)
    write(folder, body, recorded(1, "It harms", key))
    assert (outstanding(folder), found(folder)) == ({}, [])
    assert disputed(folder) == 0
    folder.write(SETTINGS, "")
    assert (sum(outstanding(folder).values()), found(folder)) == (1, [(RULE_OF[key], LEDGER, 2)])
    assert disputed(folder) == (2 if key in ("ghost", "gone") else 0)
    folder.write(SETTINGS, f'[ledgers."{LEDGER}"]\nignore = {{ R-0001 = ["{RULE_OF[key]}"] }}')
    assert (outstanding(folder), found(folder)) == ({}, [])


def test_the_lints_advice_waives_one_rule_for_one_work(folder, registries):
    write(folder, "It helps [@gone; @ghost].")
    folder.run("verify")
    follow_the_advice(folder, folder.run().out)
    folder.write("refs.bib", folder.read("refs.bib").replace("2020", "1990"))
    assert outstanding(folder) == {"mismatch": 1, "fabricated": 1}
    assert [rule for rule, _, _ in found(folder)] == ["citation-mismatch", "fabricated-citation"]


def test_a_commit_is_judged_by_a_lock_file_that_git_does_not_have_yet(repo):
    write(repo, "It helps [@gone].")
    repo.commit()
    repo.run("verify")
    assert found(repo, "--staged") == [("retracted-source", "paper.md", 5)]
    assert f"git add {LOCK}" in repo.run("--staged").out


def test_a_withdrawn_record_hides_nothing(folder):
    write(folder, "It helps [@ghost].", backing(1, "It helps", "ghost", withdrawn="It was wrong."))
    assert (outstanding(folder), found(folder)) == (
        {"fabricated": 1},
        [("fabricated-citation", "paper.md", 5)],
    )


def test_one_work_under_two_keys_has_one_finding(folder):
    body = "It helps [@twin].\n\nIt harms [@gone].\n\nIt ends [@doi:10.1234/GONE]."
    write(folder, body, more=entry("gone", "twin"))
    folder.run("verify")
    assert (found(folder), disputed(folder)) == ([("retracted-source", "paper.md", 5)], 3)
    write(folder, body, backing(1, "It harms", "gone"), more=entry("gone", "twin"))
    assert (found(folder), disputed(folder)) == ([("retracted-source", LEDGER, 2)], 3)


def test_a_records_doi_settles_an_entry_that_has_none(folder, registries):
    registries.add(doi="10.1234/lost", title=TITLES["lost"], authors=("Ash",), indexed_at=())
    write(folder, "It helps [@lost].\n\nIt harms [@lost].", backing(1, "It helps", "lost"))
    assert (outstanding(folder), found(folder), unchecked(folder)) == ({}, [], [])


def test_verify_counts_a_record_once_however_many_exports_repeat_it(folder, registries):
    registries.add(doi="10.1234/orchids")
    folder.ledger("evidence.ledger.jsonl", [record()])
    for name in ("a.jsonl", "b.jsonl"):
        assert folder.run("export", "evidence.ledger.jsonl", name).status == 0
    citations = folder.run("verify", "--format", "json").json["citations"]
    assert [one["path"] for one in citations] == ["evidence.ledger.jsonl"]


def test_an_export_and_its_original_give_one_finding(folder):
    write(folder, "It helps [@ash].\n\nIt harms [@ghost].", backing(1, "It helps"))
    assert folder.run("export", "evidence.public.jsonl").status == 0
    assert (outstanding(folder), found(folder)) == (
        {"fabricated": 1},
        [("fabricated-citation", "paper.md", 7)],
    )


def test_a_chapter_stands_for_the_whole_work_and_keys_are_in_any_case(folder):
    folder.write("two.tex", "\nIt harms \\cite{GHOST} and \\cite{ghost}.\n")
    write(folder, "\\input{two} It helps \\cite{gone}.", name="paper.tex")
    assert outstanding(folder, "two.tex") == {"fabricated": 1, "retracted": 1}
    assert found(folder) == [("retracted-source", "paper.tex", 3), ("fabricated-citation", "two.tex", 2)]


def test_a_work_that_is_cited_later_is_not_checked_and_one_that_is_cut_leaves_the_lock(folder):
    write(folder, "It helps [@ghost].")
    folder.run("verify")
    write(folder, "It helps [@gone].")
    assert (found(folder), ("retracted-source", "paper.md") in unchecked(folder)) == ([], True)
    assert "(gone)" in folder.run("-v").out and folder.run("--require", "fabricated-citation").status == 1
    folder.run("verify")
    assert "ghost" not in folder.read(LOCK)


def test_the_lock_loses_nothing_while_the_bibliography_is_away(folder):
    write(folder, "It helps [@ghost].")
    folder.run("verify")
    (folder.path / "refs.bib").unlink()
    assert (outstanding(folder), "ghost" in folder.read(LOCK)) == ({"unread": 1}, True)


def test_an_incomplete_retraction_check_of_a_work_without_a_record(folder, registries):
    write(folder, "It helps [@ash].")
    registries.fail(OPENALEX)
    assert (outstanding(folder), unchecked(folder)) == ({}, [("retracted-source", "paper.md")])


def test_references_that_are_typed_or_linked_are_looked_up_too(folder):
    body = (
        "It helps [1], as [we saw](https://doi.org/10.1234/ghost). <!-- doi:10.1234/old -->\n\n"
        f"## References\n\n1. {typed('ash')}\n2. {typed('lost')}\n3. {typed('gone')} doi:10.1234/gone"
    )
    write(folder, body)
    assert outstanding(folder) == {"fabricated": 1, "not_found": 1, "retracted": 1}
    assert found(folder) == [
        ("fabricated-citation", "paper.md", 5),
        ("reference-not-found", "paper.md", 10),
        ("retracted-source", "paper.md", 11),
    ]
    waivers = '"doi:10.1234/ghost" = "fabricated-citation", ash2020 = "reference-not-found"'
    folder.write(SETTINGS, f'[ledgers."{LEDGER}"]\nignore = {{ {waivers} }}')
    assert (outstanding(folder), len(found(folder))) == ({"retracted": 1}, 1)


def test_what_is_not_printed_is_not_looked_up(folder):
    write(folder, "It helps \\cite{ash}. % doi:10.1234/a \\cite{ghost}\n% doi:10.1234/b", name="paper.tex")
    folder.write("paper.tex", folder.read("paper.tex").replace("\n", "\n\\acmDOI{10.1145/nnnnnnn.1}\n", 1))
    assert outstanding(folder) == {}


def test_keys_that_are_identifiers_are_not_read_again_as_text(folder):
    write(folder, "It helps [@10.1234/ash;@doi:10.1234/ghost].")
    cited = folder.run("verify", "--format", "json").json["citations"]
    assert [(one["identifier"], one["tier"]) for one in cited] == [
        ("doi:10.1234/ash", "T1"),
        ("doi:10.1234/ghost", "T4"),
    ]


@pytest.mark.slow
def test_the_lint_reads_no_text_for_references_while_the_keys_account_for_the_lock(folder):
    write(folder, "It helps [@ash; @ghost].")
    folder.run("verify")
    script = "import sys, ledger_lint; ledger_lint.lint(['.']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert ("registries.references" in loaded, "registries.written" in loaded) == (True, False)


def test_a_bibitem_is_looked_up_by_its_title(folder):
    items = "".join(f"\\bibitem{{{key}}} {typed(key)}\n" for key in ("ash", "lost", "gone"))
    items += "\\bibitem{odd} A. Ash, Phys. Rev. B \\textbf{12}, 345 (2021).\n"
    listed = f"\\begin{{thebibliography}}{{9}}\n{items}\\end{{thebibliography}}"
    folder.write("paper.tex", tex("It helps \\cite{ash,lost,odd}.").replace("\\bibliography{refs}", listed))
    folder.ledger(LEDGER, [], head())
    assert outstanding(folder) == {"not_found": 1, "retracted": 1, "unread": 1}
    assert found(folder) == [("reference-not-found", "paper.tex", 3)]


def test_a_word_files_citations(folder):
    body = paragraph("It helps", title=TITLES["ash"], DOI="10.1234/ash")
    body += paragraph("It harms", title=TITLES["ghost"], DOI="10.1234/ghost")
    body += "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ("References", "Ash 2020 Grazing"))
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(folder.path / "paper.docx", "w") as archive:
        document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
    folder.ledger(LEDGER, [], head("paper.docx"))
    assert outstanding(folder) == {"fabricated": 1}
    assert found(folder) == [("fabricated-citation", "paper.docx", 2)]
    follow_the_advice(folder, folder.run("verify").out)
    assert (outstanding(folder), found(folder)) == ({}, [])


@pytest.mark.parametrize(
    ("body", "what"),
    [
        ("It helps \\cite{ash,nobody}.", {"unread": 1}),
        ("It helps (Ghost et al., 2021).", {"unread": 1}),
        ("It helps \\cite{ash}. \\input{absent}", {"unread_parts": 1}),
    ],
)
def test_what_cannot_be_read_fails_until_it_is_waived(folder, body, what):
    write(folder, body, name="paper.tex")
    assert outstanding(folder) == what
    follow_the_advice(folder, folder.run("verify").out)
    assert outstanding(folder) == {}


def test_a_missing_manuscript_is_no_pass(folder):
    folder.ledger(LEDGER, [backing(1, "It helps")], head())
    assert outstanding(folder) == {"unread_parts": 1}


@pytest.mark.parametrize(
    ("name", "content", "down"),
    [
        ("a.bib", entry("lost"), None),
        ("a.bib", entry("lost"), SCHOLAR),
        ("a.bib", entry("gone"), None),
        ("a.bib", entry("ash") + "@article{odd, author={Ash, A.}, journal={Oikos}, year={2020}}", None),
        ("my list.txt", typed("lost"), None),
        ("my list.txt", f"1. {typed('ash')}\n2. Ash A et al., Oikos 12, 345 (2021).", None),
    ],
)
def test_without_a_project_the_advice_is_an_option(folder, registries, name, content, down):
    folder.write(name, content)
    if down:
        registries.fail(down)
    result = folder.run("verify", name)
    assert (result.status, folder.run("verify", name, "--waive", "other").status) == (1, 1)
    waived = folder.run("verify", name, *shlex.split(re.search("add `(.*?)`", result.out)[1]))
    assert (waived.status, waived.out.splitlines()[-1]) == (0, "Nothing is outstanding but 1 waived.")
    assert not (folder.path / LOCK).exists()


@pytest.mark.parametrize("path", ["paper.md", LEDGER, "."])
def test_over_mcp(folder, path):
    write(folder, "It helps [@ash; @ghost].")
    with connect(root=folder.path) as agent:
        reply = agent.call("verify_citations", path=path)
    assert (reply["passed"], reply["summary"]["outstanding"]) == (False, {"fabricated": 1})
    assert found(folder) == [("fabricated-citation", "paper.md", 5)]

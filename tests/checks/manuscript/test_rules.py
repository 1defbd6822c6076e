import pytest

from tests.checks.manuscript.papers import BIB, backing, found, head, paper, tex, unchecked
from tests.support import header, record

CLAIM = r"Grazing brings flowering forward by eleven days \cite{ash}."
BACKED = backing(1, "brings flowering forward by eleven days")
LEDGER = "evidence.ledger.jsonl"
UNCHECKED = (
    "; the quotes were not checked; "
    "not checked: 1 record against its source, 1 record against the registries (-v says why).\n"
)


def test_a_covered_paper_is_quiet(folder):
    paper(folder, CLAIM, BACKED)
    assert folder.run().out == f"No errors in 1 ledger (1 record); 1 citation: 1 open{UNCHECKED}"


def test_a_new_citation_is_reported_at_its_line(folder):
    paper(folder, CLAIM + "\nFences delay it \\cite{ash}.", BACKED)
    assert folder.run().out == (
        "paper.tex:4:23: error[uncovered-citation] No record covers this citation of `ash`.\n"
        "  help: Run `ledger-lint repair` to pick the passage that backs it.\n"
        f"1 error in 1 ledger (1 record); 2 citations: 2 open{UNCHECKED}"
    )


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (r"\citeauthor{ash} saw that it helps (\citeyear{ash}).", []),
        ("It helps.\nSheep were used.\nSo says one study \\cite{ash}.", []),
        ("First \\cite{ash}.\nMore.\nIt helps.\nLast \\cite{ash}.", [3]),
        ("It helps \\cite{ash,birch}.", [3]),
        ("It helps.\\footnote{Much was written.\nSee \\cite{ash}.}", []),
        ("It helps \\cite{ASH}.", []),
    ],
)
def test_what_one_record_covers(folder, body, lines):
    paper(folder, body, backing(1, "it helps"))
    assert found(folder) == [("uncovered-citation", "paper.tex", line) for line in lines]


def test_a_record_does_not_reach_into_another_paragraph(folder):
    paper(folder, "It helps.\n\nOther things \\cite{ash}.", backing(1, "it helps"))
    assert folder.rules() == ["uncited-record", "uncovered-citation"]


@pytest.mark.parametrize(
    "new", [r"Grazing brings flowering forward by nine days \cite{ash}.", r"Sheep hasten bloom \cite{ash}."]
)
def test_a_reworded_sentence_is_one_finding(folder, new):
    paper(folder, f"Orchids are rare.\n{new}", BACKED)
    (finding,) = folder.lint()["findings"]
    assert (finding["rule"], finding["record"], finding["field"]) == (
        "anchor-missing",
        "R-0001",
        "anchor.exact",
    )
    assert ("closest sentence is at paper.tex:4" in finding["message"]) == ("nine" in new)


def test_a_rewording_does_not_hide_a_new_citation(folder):
    paper(folder, "Fences are dear \\cite{ash}.\n" + CLAIM.replace("eleven", "nine"), BACKED)
    assert found(folder) == [("anchor-missing", LEDGER, 2), ("uncovered-citation", "paper.tex", 3)]


def test_a_deleted_sentence_is_one_finding(folder):
    paper(folder, "Nothing.", BACKED)
    assert folder.rules() == ["anchor-missing"]


def test_an_ambiguous_anchor_is_one_finding(folder):
    paper(folder, f"{CLAIM}\n\nIn fens, {CLAIM}", BACKED)
    (finding,) = folder.lint()["findings"]
    assert finding["message"] == "The anchor fits 2 places: paper.tex:3, paper.tex:5."


def test_a_withdrawn_record_covers_nothing_and_answers_to_nothing(folder):
    paper(folder, CLAIM, BACKED | {"withdrawn": "Wrong."}, backing(2, "gone", "elm", withdrawn="Gone."))
    assert folder.rules() == ["uncovered-citation"]


def test_a_record_without_an_anchor_is_only_a_schema_finding(folder):
    paper(folder, CLAIM, backing(1, {}))
    assert folder.rules() == ["schema"]


def test_unknown_keys(folder):
    body = CLAIM + "\nMade up \\cite{elm}.\nIt helps \\cite{birchh}.\nBy DOI \\cite{doi:10.1234/fir}. Alone."
    records = backing(2, "it helps", "birch"), backing(3, "by DOI", "fir"), backing(4, "alone", "oak")
    paper(folder, body, BACKED, *records)
    assert found(folder) == [
        ("unknown-key", LEDGER, 5),
        *(("unknown-key", "paper.tex", line) for line in (4, 5)),
    ]
    assert "Did you mean `birch`?" in folder.run().out
    assert "uncovered-citation" in folder.rules("--ignore", "unknown-key")


def test_keys_are_not_checked_without_a_bibliography(folder):
    paper(folder, CLAIM, BACKED)
    (folder.path / "refs.bib").rename(folder.path / "other.bib")
    assert (folder.rules(), unchecked(folder)) == ([], {"unknown-key"})
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nbibliography = ["other.bib"]\n')
    assert (folder.rules(), unchecked(folder)) == ([], set())


def test_doi_conflicts(folder):
    paper(folder, CLAIM, BACKED | {"doi": "10.1234/ASH"})
    assert folder.rules() == []
    paper(folder, CLAIM, BACKED | {"doi": "10.1234/elm"}, backing(2, "Grazing"))
    assert found(folder) == [("identifier-conflict", LEDGER, 2)]
    paper(folder, CLAIM, BACKED)
    folder.write("refs.bib", BIB + "@book{ash, doi={10.1234/elm}}\n")
    assert found(folder) == [("identifier-conflict", "refs.bib", 4)]


def test_one_key_with_two_dois_needs_no_manuscript(folder):
    folder.ledger(LEDGER, [record(1), record(2, doi="10.1234/other")])
    assert found(folder) == [("identifier-conflict", LEDGER, 3)]


def test_analysis_output_needs_no_citation(folder):
    paper(folder, "It helps.", backing(1, "it helps", "our-model", evidence_kind="analysis_output"))
    assert folder.rules() == []


@pytest.mark.parametrize(
    "location",
    ["https://example.org/paper.tex", "owner/repo", "owner/repo.js", "../paper.tex", ".", "paper.pdf"],
)
def test_a_work_that_cannot_be_read_is_not_checked(folder, location):
    folder.write("paper.pdf", "%PDF")
    folder.write("../paper.tex", tex("Other words."))
    folder.ledger(LEDGER, [BACKED], head(location))
    assert folder.rules() == []
    assert {"anchor-missing", "uncovered-citation"} <= unchecked(folder)


def test_no_location_is_not_checked(folder):
    folder.ledger(LEDGER, [BACKED], header())
    assert (folder.rules(), unchecked(folder)) == ([], {"anchor-missing", "uncovered-citation"})


def test_a_missing_work_is_one_finding(folder):
    folder.ledger(LEDGER, [BACKED], head())
    assert found(folder) == [("work-missing", LEDGER, 1)]


def test_where_the_work_is_looked_for(repo):
    repo.write("my päper/main.tex", tex(CLAIM))
    for number, location in enumerate(["../my päper/main.tex", "my päper\\main.tex", "gone.tex"]):
        repo.ledger(f"ledgers/{number}.jsonl", [BACKED], head(location))
    repo.write("ledger-lint.toml", '[ledgers."ledgers/2.jsonl"]\nwork = "my päper/main.tex"\n')
    report = repo.lint("my päper/main.tex")
    assert (report["findings"], report["summary"]["ledgers"], report["summary"]["citations"]) == ([], 3, 1)


def test_nothing_is_called_missing_while_a_part_is_unread(folder):
    paper(folder, "\\input{absent}\nIt helps.\n\nNew \\cite{cedar}.", BACKED, backing(2, "it helps", "birch"))
    assert folder.rules() == ["uncovered-citation"]
    assert unchecked(folder) == {"anchor-missing", "uncited-record", "uncovered-citation"}


def test_a_broken_ledger_does_not_uncover_citations(folder):
    paper(folder, CLAIM, BACKED)
    folder.write(LEDGER, folder.read(LEDGER)[:-9])
    assert folder.rules() == ["syntax"]
    assert "uncovered-citation" in unchecked(folder)


def test_plain_text_has_anchors_only(folder):
    paper(
        folder,
        "Grazing brings flowering forward by eleven days [1].",
        BACKED,
        backing(2, "gone"),
        name="p.txt",
    )
    assert folder.rules() == ["anchor-missing"]
    assert {"uncited-record", "uncovered-citation"} <= unchecked(folder)


def test_ledgers_count_together_and_any_file_of_the_work_names_them(repo):
    paper(repo, CLAIM + "\\input{chapter}", BACKED)
    repo.write("chapter.tex", "It helps \\cite{birch}.")
    repo.ledger("second.jsonl", [backing(1, "it helps", "birch")], head())
    assert repo.rules(LEDGER) == []
    assert [repo.lint(name)["summary"]["ledgers"] for name in ("paper.tex", "chapter.tex", "refs.bib")] == [
        2
    ] * 3


def test_a_citation_can_be_ignored_by_key(folder):
    paper(folder, CLAIM)
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nignore = {{ ash = ["uncovered-citation"] }}\n')
    report = folder.lint()
    assert (report["findings"], report["summary"]["ignored"]) == ([], 1)


@pytest.fixture
def exported(repo):
    paper(repo, CLAIM, BACKED)
    repo.write(".gitignore", f"{LEDGER}\n")
    repo.write("ledger-lint.toml", f'private = ["{LEDGER}"]\n')
    assert repo.run("export", LEDGER, "public.jsonl", "--level", "locator").status == 0
    return repo


def test_a_fault_shared_with_the_export_is_reported_once(exported):
    exported.write("paper.tex", tex(CLAIM.replace("eleven", "nine")))
    assert found(exported) == [("anchor-missing", LEDGER, 2)]
    assert exported.run("--update-baseline").status == 0
    (exported.path / LEDGER).unlink()
    assert exported.rules() == []


def test_what_ci_will_fail_does_not_pass_locally(exported):
    paper(exported, CLAIM + " It helps \\cite{birch}.", BACKED, backing(2, "it helps", "birch"))
    assert "uncovered-citation" in exported.rules()
    assert "Commit the export too" in exported.run(LEDGER).out
    paper(exported, CLAIM.replace("eleven", "nine"), backing(1, "by nine days"))
    assert ("uncovered-citation", "paper.tex", 3) in found(exported)


def test_a_missing_preamble_file_is_named_and_anchors_are_still_judged(folder):
    paper(folder, "Nothing.", BACKED)
    folder.write("paper.tex", folder.read("paper.tex").replace("{article}", "{article}\\input{macros}"))
    assert (folder.rules(), unchecked(folder)) == (["anchor-missing"], {"uncovered-citation"})

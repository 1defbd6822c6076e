"""Works by one author in one year, in a Word file whose fields give no keys."""

import json
from itertools import permutations

import pytest

from ledger_lint.checks.review.review_status import current_basis
from ledger_lint.project.model import Project
from ledger_lint.project.options import Options
from ledger_lint.review.basis import text_digest
from tests.checks.manuscript.papers import found, head, unchecked
from tests.manuscript.support import docx, paragraph, run, zotero
from tests.support import record

LEDGER = "evidence.ledger.jsonl"
MOSS, FERNS, SEDGES = "Moss spreads", "Ferns do not", "Sedges vary"


def claim(words, title=None, **more):
    work = {"title": title or words, "author": [{"family": "Lund"}], "issued": {"date-parts": [[2004]]}}
    return paragraph(run(f"{words} "), zotero(work | more), run("."))


def write(folder, *claims):
    folder.write("paper.docx", docx("".join(one if one[0] == "<" else claim(one) for one in claims)))


def ledger(folder, *pairs, **dois):
    records = [record(n, anchor={"exact": words}, key=key) for n, (words, key) in enumerate(pairs, 1)]
    for one in records:
        one.pop("doi", None)
        doi = dois.get(one["anchor"]["exact"].split()[0].lower())
        one |= {"doi": doi} if doi else {"url": f"https://example.org/{one['key']}"}
    folder.ledger(LEDGER, records, head("paper.docx"))


def shown_keys(folder):
    listed = folder.run("citations", "paper.docx", "--format", "json").json["citations"]
    return [one["key"] for one in sorted(listed, key=lambda one: one["line"])]


def gaps(*paragraphs):
    return [("uncovered-citation", "paper.docx", number) for number in paragraphs]


def test_a_work_has_the_same_key_in_any_order_and_company(folder):
    seen = set()
    for claims in (*permutations([MOSS, FERNS, SEDGES]), (SEDGES, MOSS)):
        write(folder, *claims)
        seen |= set(zip(claims, shown_keys(folder), strict=True))
    assert len(seen) == len({key for _, key in seen}) == 3


@pytest.mark.parametrize("order", list(permutations([MOSS, FERNS, SEDGES])))
def test_numbered_keys_stay_with_their_works(folder, order):
    write(folder, *order)
    ledger(folder, (MOSS, "lund2004"), (FERNS, "lund2004-2"))
    assert found(folder) == gaps(order.index(SEDGES) + 1)
    assert "uncovered-citation" not in unchecked(folder)
    assert shown_keys(folder)[order.index(FERNS)] == "lund2004-2"


def test_a_doi_says_which_work_a_numbered_key_means(folder):
    moss, ferns = {"title": MOSS, "DOI": "10.1234/moss"}, {"title": FERNS, "DOI": "10.1234/fern"}
    ledger(folder, (MOSS, "lund2004"), (FERNS, "lund2004-2"), moss=moss["DOI"], ferns=ferns["DOI"])
    write(folder, claim(FERNS, **ferns), claim(MOSS, **moss))
    assert found(folder) == []
    write(folder, claim(MOSS, **ferns), claim(FERNS, **moss))
    assert [one for one in found(folder) if one[1] == "paper.docx"] == gaps(1, 2)


def test_a_wrong_doi_is_still_a_conflict(folder):
    write(folder, claim(FERNS, DOI="10.1234/fern"), claim(MOSS, DOI="10.1234/moss"))
    ledger(folder, (MOSS, "lund2004"), (FERNS, "lund2004-2"), moss="10.1234/typo", ferns="10.1234/fern")
    assert folder.rules() == ["identifier-conflict"]


def test_one_key_cannot_cover_two_works(folder):
    write(folder, MOSS, FERNS)
    ledger(folder, (MOSS, "lund2004"), (FERNS, "lund2004"))
    assert gaps(2)[0] in found(folder)


def test_drafted_keys_notice_swapped_citations(folder):
    write(folder, MOSS, FERNS)
    ledger(folder, *zip((MOSS, FERNS), shown_keys(folder), strict=True))
    write(folder, FERNS, MOSS)
    assert found(folder) == []
    write(folder, claim(MOSS, FERNS), claim(FERNS, MOSS))
    assert [one for one in found(folder) if one[1] == "paper.docx"] == gaps(1, 2)


@pytest.mark.parametrize("is_numbered", [True, False])
def test_a_key_outlasts_its_namesake_and_a_new_doi(folder, is_numbered):
    write(folder, MOSS, FERNS)
    ledger(folder, (FERNS, "lund2004-2" if is_numbered else shown_keys(folder)[1]))
    write(folder, claim(FERNS, DOI="10.1234/fern"))
    assert folder.rules() == [] and folder.lint()["summary"]["citations_covered"] == 1


def test_namesakes_with_one_title_and_a_key_that_a_field_gives(folder):
    own = claim(SEDGES, **{"citation-key": "lund2004"})
    write(folder, claim(MOSS, "Notes", DOI="10.1234/a"), claim(FERNS, "Notes", DOI="10.1234/b"), own)
    assert len(set(shown_keys(folder))) == 3
    write(folder, MOSS, own)
    ledger(folder, (SEDGES, "lund2004"))
    assert found(folder) == gaps(1)


def test_a_baseline_with_numbered_keys_holds_in_any_order(folder):
    excused = {"paper.docx": {"uncovered-citation": {"lund2004": 1, "lund2004-2": 2}}}
    folder.write("ledger-lint.baseline.json", json.dumps({"version": 1, "findings": excused}))
    ledger(folder)
    for order in set(permutations([MOSS, FERNS, FERNS])):
        write(folder, *order)
        assert found(folder) == []
    write(folder, MOSS, FERNS, FERNS, SEDGES)
    assert found(folder) == gaps(4)


def test_a_new_baseline_tells_namesakes_apart(repo):
    write(repo, MOSS, FERNS)
    repo.run("init")
    write(repo, SEDGES, FERNS, MOSS)
    assert found(repo) == gaps(1)
    write(repo, FERNS)
    assert found(repo) == []


def test_a_numbered_key_can_still_be_ignored(folder):
    write(folder, MOSS, FERNS)
    ledger(folder)
    folder.write(
        "ledger-lint.toml", f'[ledgers."{LEDGER}"]\nignore = {{ lund2004-2 = ["uncovered-citation"] }}'
    )
    assert found(folder) == gaps(1)


def test_a_review_knows_the_paper_by_its_numbered_keys(folder):
    write(folder, MOSS, FERNS)
    ledger(folder)
    project = Project.of(folder.path / LEDGER, Options())
    logged = text_digest(f"{MOSS} . {FERNS} .", "lund2004", "lund2004-2")
    assert logged in current_basis(project, project.ledgers[0])

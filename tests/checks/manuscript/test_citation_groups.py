"""Citations that share one place: a group in a Word field, or the keys that a macro holds."""

import json

import pytest

from tests import backed_papers
from tests.backed_papers import QUOTES, succeed
from tests.checks.manuscript.papers import BIB, tex
from tests.manuscript.support import docx, paragraph, run, zotero

CLAIM = "Grazing brings flowering forward"


def work(name, **more):
    return {"title": f"On {name}", "author": [{"family": name}], "issued": {"date-parts": [[2020]]}} | more


def cited(words, *works):
    return paragraph(run(f"{words} "), zotero(*works), run("."))


PAPERS = {
    "made-up keys": ("paper.docx", docx(cited(CLAIM, work("Ash"), work("Birch"), work("Cedar")))),
    "namesakes": ("paper.docx", docx(cited(CLAIM, *(work("Ash", title=key) for key in QUOTES)))),
    "keys": ("paper.docx", docx(cited(CLAIM, *(work(key, **{"citation-key": key}) for key in QUOTES)))),
    "macro": ("paper.tex", tex(f"\\newcommand{{\\trials}}{{\\cite{{ash,birch,cedar}}}}{CLAIM} \\trials.")),
}


def listed(folder):
    return folder.run("citations", "--format", "json").json["citations"]


def excused(folder):
    by_file = json.loads(folder.read("ledger-lint.baseline.json"))["findings"]
    return {key for rules in by_file.values() for key in rules.get("uncovered-citation", ())}


@pytest.mark.parametrize("paper", PAPERS)
def test_each_citation_of_a_group_is_excused_until_it_is_closed(folder, paper):
    folder.write("refs.bib", BIB)
    folder.write(*PAPERS[paper])
    succeed(folder, "init", PAPERS[paper][0])
    assert [one["baselined"] for one in listed(folder)] == [True] * 3
    left = [one["key"] for one in listed(folder)]
    for key in list(left):
        backed_papers.back(folder, CLAIM, key, quote=QUOTES["ash"], url=f"https://example.org/{key}")
        left.remove(key)
        assert excused(folder) == set(left)


@pytest.mark.slow
@pytest.mark.parametrize("new_at", [0, 1])
def test_the_citation_that_is_new_in_a_word_file_is_the_one_that_is_not_excused(repo, new_at):
    paragraphs = [cited(CLAIM, work("Ash"), work("Birch"))]
    repo.write("paper.docx", docx(paragraphs[0]))
    succeed(repo, "init", "--public", "paper.docx")
    repo.commit()
    paragraphs.insert(new_at, cited("Voles shun short grass", work("Cedar"), work("Ash")))
    repo.write("paper.docx", docx("".join(paragraphs)))
    assert [one["line"] for one in listed(repo) if not one["baselined"]] == [new_at + 1] * 2
    assert [one["line"] for one in repo.lint()["findings"] if one["severity"] == "error"] == [new_at + 1] * 2

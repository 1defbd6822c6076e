import pytest

from tests.output.embed.papers import FORMATS, MARKUP, anchored, embedded, evidence_in, paper
from tests.registries.stand_in import serving
from tests.review import reviewing
from tests.support import QUOTE, header, record

pytestmark = pytest.mark.parametrize("format", FORMATS)
TEXT = "Grazing brings flowering forward in wet years. Fences delay it."


def test_the_results_of_the_checks_stand_with_the_evidence(folder, format):
    records = anchored("brings flowering forward", "Fences delay it")
    records[1] = record(2, anchor=records[1]["anchor"], key="fences", doi="10.1234/fences")
    folder.ledger("a.jsonl", records)
    folder.write("sources/orchids2020.txt", f"{QUOTE}.")
    folder.write("sources/fences.txt", "Other words entirely, about fences and their posts. " * 9)
    with serving() as registries:
        registries.add(doi="10.1234/orchids")
        registries.add(doi="10.1234/fences", retracted_at=("api.crossref.org",))
        folder.run("verify")
    reviewing.submit(folder, "a.jsonl")
    evidence = evidence_in(embedded(folder, format, paper(format, TEXT), "--level", "full"))
    first, _, second = evidence.partition("C-0001")[2].partition("C-0002")
    assert QUOTE in first and "Quote found in source" in first and "Cited work exists" in first
    assert "Quote not found in source" in second and "retracted" in second.lower()
    assert "review" in first.lower()


def test_claims_that_are_not_placed_are_listed(folder, format):
    folder.ledger("a.jsonl", anchored("brings flowering forward", "words that are gone"))
    folder.write(f"paper.{format}", paper(format, TEXT))
    said = folder.run("embed", f"paper.{format}", f"copy.{format}", "--level", "locator").out
    assert "1 of 2 claims placed" in said and "listed apart: C-0002." in said
    evidence = evidence_in(folder.path / f"copy.{format}")
    assert "C-0002" in evidence.partition("not found in this paper")[2]
    assert "words that are gone" not in evidence


def test_a_marker_is_placed_by_the_manuscripts_sentence(folder, format):
    folder.write("main.md", "It rains. Fences delay it [@orchids2020]. <!-- ledger: C-0001 -->\n")
    work = {"title": "A", "type": "manuscript", "location": "main.md"}
    folder.ledger("a.jsonl", anchored({"marker": "C-0001"}), header(work=work))
    folder.write(f"paper.{format}", paper(format, TEXT))
    assert "1 of 1 claim placed" in folder.run("embed", f"paper.{format}", f"copy.{format}").out


def test_ledger_text_stays_text(folder, format):
    folder.ledger("a.jsonl", [record(claim=MARKUP, justification=f"Bell\a {MARKUP}")])
    copy = embedded(folder, format, paper(format, TEXT))
    assert evidence_in(copy).count(MARKUP) >= 2
    assert format != "html" or "<img" not in copy.read_text("utf-8")


@pytest.mark.slow
def test_only_an_earlier_copy_is_replaced_and_its_level_stays(folder, format):
    folder.ledger("a.jsonl", [record()])
    copy, original = embedded(folder, format, paper(format, TEXT), "--level", "locator"), f"paper.{format}"
    assert "--force replaces it" in folder.run("embed", original, copy.name).err
    assert "level locator" in folder.run("embed", original, copy.name, "--force").out
    assert "holds evidence already" in folder.run("embed", copy.name, f"twice.{format}").err
    mine = folder.write(f"mine.{format}", paper(format, TEXT))
    assert "not an earlier copy" in folder.run("embed", original, mine.name, "--force").err


@pytest.mark.slow
def test_whole_quotes_of_a_private_ledger_go_only_where_git_ignores_them(repo, format):
    repo.write("ledger-lint.toml", 'private = ["a.jsonl"]\n')
    repo.write(".gitignore", "a.jsonl\nmine.*\n")
    repo.ledger("a.jsonl", [record()])
    repo.write(f"paper.{format}", paper(format, TEXT))

    def is_written(name, *options):
        repo.run("embed", "a.jsonl", f"paper.{format}", f"{name}.{format}", *options)
        return (repo.path / f"{name}.{format}").exists()

    assert not is_written("copy", "--level", "full")
    assert is_written("mine", "--level", "full") and is_written("copy", "--level", "masked")


def test_a_damaged_paper_is_refused_by_name(folder, format):
    folder.ledger("a.jsonl", [record()])
    folder.write(f"paper.{format}", b"PK\3\4\0\0 and no more")
    done = folder.run("embed", f"paper.{format}", f"copy.{format}")
    assert done.status != 0 and f"paper.{format}" in done.err
    assert not (folder.path / f"copy.{format}").exists()

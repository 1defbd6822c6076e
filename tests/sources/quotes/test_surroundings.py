"""True quotes that mislead by what they leave out, and those that do not."""

import json
from collections import Counter

import pytest

from benchmarks import surroundings_accuracy
from tests.pdfs import column, document, line
from tests.server.client import connect
from tests.sources.support import FINDING, article, citing, entry, framed
from tests.support import AGENT, corpus, draft, header, record

LEDGER = "evidence.ledger.jsonl"
RULES = "quote-not-found,quote-clipped,quote-too-short,quote-in-references,wrong-source"
REFERENCES = "References\n" + "".join(
    f"Lind P, Okafor A. ({year}) Sheep are good for orchids in {year}. Annals 12: 3-9.\n"
    for year in range(2001, 2007)
)


def rules_for(folder, marked, select=RULES, **changes):
    """The quote is the part between bars."""
    source = f"The sward was short by April. {marked.replace('|', '')} Voles were rare in that year.\n"
    folder.write("sources/orchids2020.txt", source)
    folder.ledger(LEDGER, [record(quote=marked.split("|")[1], locator={"section": "Results"}, **changes)])
    return folder.rules("--select", select)


@pytest.mark.parametrize(
    "marked",
    [
        "However, no |significant differences were detected|.",
        "No |significant differences were detected|.",
        "Grazing did not |delay the flowering of orchids|.",
        "Grazing didn’t |delay the flowering of orchids|.",
        "We found no evidence that |grazing delays the flowering of orchids|.",
        "We did not, however, find that |grazing delays the flowering|.",
        "We found no evidence that\n|Highland cattle delay the flowering|.",
        "There is little evidence that |grazing delays the flowering|.",
        "No study has shown that |grazing delays the flowering|.",
        "This does not mean that |grazing delays the flowering|.",
        "The data do not support the view that |grazing delays the flowering|.",
        "The data do not support |the view that grazing delays the flowering|.",
        "It is false that |grazing delays the flowering|.",
        "Grazing did not appear to |delay the flowering of orchids|.",
        "Grazing did not significantly |delay the flowering of orchids|.",
        "Grazing was not associated with |later flowering of orchids|.",
        "Neither sheep nor cattle |delayed the flowering of orchids|.",
        "There was no (or next to no) |effect of grazing on flowering|.",
        "None of the plots |showed a rise in orchid numbers|.",
        "It is unlikely that |sheep trample the young shoots|.",
        "Sheep rarely |trample the young shoots|.",
        "The trial failed to |show an effect of grazing|.",
        "Orchids flowered without |any help from the sheep|.",
        "|An effect of grazing on flowering| was not found.",
        "|The grazing of the wet plots did| not matter.",
        "No isolate of E. coli |was resistant to the new drug|.",
        "We could not confirm the finding of Ash et al. (2010) that |grazing increases seed set|.",
        "Es gab keinen |Unterschied zwischen den beiden Flächen|.",
    ],
)
def test_a_quote_cut_from_its_negation_is_an_error(folder, marked):
    assert rules_for(folder, marked) == ["quote-clipped"] and folder.run().status == 1
    assert rules_for(folder, f"|{marked.replace('|', '')}|") == []


@pytest.mark.parametrize(
    "marked",
    [
        "|The grazing of the wet plots did not| matter.",
        "|Orchids flowered on the grazed plots| in May but were absent elsewhere.",
        "|Orchids flowered on the grazed plots|, but only in wet years.",
        "|Grazing brings the flowering forward| only if the soil is wet.",
        "|Grazing brings the flowering forward|, unless the soil is dry.",
        "We did not, however, find that in dry years, |grazing delays flowering|.",
        "Plots that were not grazed |flowered later than the others|.",
        "Plots that received no water |flowered later than the others|.",
        "Those that did not |were mown again in the autumn|.",
        "Although it did not rain |orchids flowered early on all plots|.",
        "In the absence of sheep |orchids flowered late on all plots|.",
        "The lack of an effect suggests that |orchids tolerate light grazing|.",
        "No change was seen suggesting that |orchids tolerate light grazing|.",
        "It is not surprising that |orchids tolerate light grazing|.",
        "We cannot rule out that |orchids tolerate light grazing|.",
        "Farmers did not know that |orchids tolerate light grazing|.",
        "It is not uncommon for |orchids to flower twice in a year|.",
        "Seeds did not sprout before |frost had broken their coats|.",
        "We did not study |the well-known decline of marsh orchids|.",
        "Plots were mown with or without |removal of the cut hay|.",
        "Why |orchids flower early under grazing| is not known.",
        "|Orchids flowered early but sedges| did not.",
        "Os dados foram analisados no |programa de estatística da universidade|.",
        "Fenced Yes No\n|Orchids flowered early on all plots|.",
    ],
)
def test_a_condition_or_a_negation_that_may_not_govern_is_a_warning(folder, marked):
    assert rules_for(folder, marked) == ["quote-clipped"] and folder.run().status == 0


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ('rules = { quote-clipped = "off" }', 0),
        ('rules = { quote-clipped = "warning" }', 0),
        (f'[ledgers."{LEDGER}".ignore]\nR-0001 = ["quote-clipped"]', 0),
        (f'[ledgers."{LEDGER}".ignore]\nR-0002 = ["quote-clipped"]', 1),
    ],
)
def test_the_settings_decide_for_the_lint_and_for_confirming(folder, settings, status):
    rules_for(folder, "Grazing did not |delay the flowering of orchids|.")
    folder.write("ledger-lint.toml", settings)
    assert (folder.run().status, folder.run("source", "confirm").status) == (status, status)


@pytest.mark.parametrize(
    "marked",
    [
        "Sheep did not matter. |Orchids flowered early on all plots.| But voles ate them.",
        "Sheep did not matter, and |orchids flowered early on all plots|.",
        "Although it did not rain, |orchids flowered early on all plots|.",
        "Sheep did not matter |whereas cattle brought the flowering forward|.",
        "Rarely, |orchids flowered early on all plots|.",
        "The fence failed and |orchids flowered early on all plots|.",
        "Not surprisingly, |orchids flowered early on all plots|.",
        "There is no doubt that |orchids flowered early on all plots|.",
        "Grazing not only |brings the flowering forward| but also lengthens it.",
        "We asked whether or not |orchids flowered early on the plots|.",
        "In plot No. 4 |orchids flowered early every year|.",
        "The NO |content of the soil rose every year|.",
        "Plots without sheep were mown and |orchids flowered early there|.",
        "|Orchids flowered early every year| on all but two plots.",
        "|Orchids flowered early in May|, not in June.",
        "It was dry but |orchids flowered early on all plots|.",
        "\n\nWhy sheep do not matter\n|Orchids flowered early on all plots|.",
        "No |orchids flowered on the plots| at first. Later, orchids flowered on the plots.",
        "Plots with no fence |had a higher seed set than the others|.",
        "|Nobody died.|",
        "Nie et al. found |that orchids flowered early on all plots|.",
    ],
)
def test_a_fair_quote_is_silent(folder, marked):
    assert rules_for(folder, marked) == []


@pytest.mark.parametrize("marked", ["Orchids liked |the| sheep.", "Orchids |flowered early| there."])
def test_a_quote_that_identifies_nothing(folder, marked):
    assert rules_for(folder, marked) == ["quote-too-short"]


def test_a_title_in_the_reference_list(folder):
    title = "Sheep are good for orchids in 2003"
    assert rules_for(folder, f"\n{REFERENCES.replace(title, f'|{title}|')}") == ["quote-in-references"]
    assert rules_for(folder, f"|{title}|, as we saw.\n{REFERENCES}") == []


@pytest.mark.parametrize(
    ("marked", "is_second_hand"),
    [
        ("|Orchids flower early under grazing| (Lind and Okafor 2007).", True),
        ("Lind et al. (2007) found that |orchids flower early under grazing|.", True),
        ("|Orchids flower early under grazing [3,4].|", True),
        ("|Orchids flower early under grazing|.¹²", True),
        ("|Orchids flowered early under grazing| (in May 2007).", False),
        ("|Orchids flowered early under grazing| (Table 2). Lind (2007) saw the same.", False),
        ("|Orchids made more of the protein Sirt1| under grazing.", False),
    ],
)
def test_second_hand_quotes_are_reported_on_request(folder, marked, is_second_hand):
    assert rules_for(folder, marked, "quote-second-hand") == ["quote-second-hand"] * is_second_hand
    assert "quote-second-hand" not in folder.rules()
    assert rules_for(folder, marked, "quote-second-hand", found_via={"route": "cited_in"}) == []


def test_a_clipped_passage_is_seen_by_its_hash(folder):
    folder.write("sources/orchids2020.pdf", article(body="We saw no change in the flowering time."))
    clipped = record(quote="change in the flowering time", locator={"page": 32})
    del clipped["quote"]
    folder.ledger(LEDGER, [clipped], header(level="locator", max_words=None))
    assert folder.rules() == ["quote-clipped"]


@pytest.mark.parametrize("quote", ["change in the flowering time", "We saw … change in the flowering time"])
def test_a_write_refuses_a_quote_without_its_negation(folder, quote):
    citing(folder, entry())
    folder.write("sources/ash.pdf", article(body="We saw no change in the flowering time."))
    fields = draft(key="ash", doi=None, locator=None, quote=quote, anchor={"exact": "Grazing"})
    result = folder.run("add", LEDGER, "-", "--by", "A", stdin=json.dumps(fields))
    assert result.status == 1 and "[quote-clipped]" in result.err and "flowering" not in result.err
    assert folder.records(LEDGER) == []


@pytest.mark.slow
def test_a_write_passes_the_warning_back(folder):
    citing(folder, entry())
    folder.write("sources/ash.pdf", article(body="We saw a change in the flowering time, but only once."))
    fields = draft(
        key="ash", doi=None, locator=None, quote="change in the flowering time", anchor={"exact": "Grazing"}
    )
    with connect() as agent:
        agent.call("add_record", path=LEDGER, record=fields, provenance=AGENT)
        assert ["[quote-clipped]" in warning for warning in agent.warnings] == [True]


def paper_quoting(folder, pdf, *quotes):
    citing(folder, entry())
    folder.write("sources/ash.pdf", pdf)
    fields = {"key": "ash", "doi": "10.1234/ash", "locator": {"page": 32}, "anchor": {"exact": "Grazing"}}
    head = header(work={"title": "Orchids", "type": "manuscript", "location": "paper.md"})
    folder.ledger(LEDGER, [record(at, quote=one, **fields) for at, one in enumerate(quotes, 1)], head)
    return folder.lint("--select", RULES)


def test_another_work_neither_confirms_nor_accuses(folder):
    other = article("10.1234/walrus", "Sociality in the walruses of the northern sea")
    report = paper_quoting(folder, other, FINDING, "Words that the file does not have at all")
    [finding] = report["findings"]
    assert finding["rule"] == "wrong-source" and "2 quotes" in finding["message"]
    assert report["summary"]["quotes_found"] == 0
    assert [one["records"] for one in report["not_checked"]] == [["R-0001", "R-0002"]]


@pytest.mark.slow
def test_a_doi_that_is_printed_only_on_the_last_page_counts(folder):
    def ending_with(doi):
        closing = line(f"doi:{doi}", 72, 600) + line("Cite this article as: Lind 2020", 72, 588)
        pages = [column("A title that is not the cited one"), column(FINDING), column("More."), closing]
        return document([framed(number, page) for number, page in enumerate(pages, 31)])

    assert paper_quoting(folder, ending_with("10.1234/ash"), FINDING)["findings"] == []
    assert (
        paper_quoting(folder, ending_with("10.1234/walrus"), FINDING)["findings"][0]["rule"] == "wrong-source"
    )


def test_a_preprint_confirms_and_is_said_to_be_one(folder):
    report = paper_quoting(folder, article("10.1101/2020.01.01.1", banner="bioRxiv preprint"), FINDING)
    assert (report["findings"], report["summary"]["quotes_found"]) == ([], 1)
    assert [one["reason"] for one in report["not_checked"]] == ["the quote was confirmed in a preprint"]
    assert "preprint" in folder.run().out


@pytest.mark.slow
def test_true_sentences_are_left_alone_and_clipped_ones_are_not(tmp_path):
    measures = surroundings_accuracy.measures(corpus(), tmp_path).values()
    whole, clauses, asides, portuguese, tails, hidden, heads, _ = map(Counter, measures)
    # Two sentences have lost an exponent, as `105` for the printed `10⁵`, and must not be found.
    assert whole == Counter(Silent=whole.total() - 2, Unconfirmed=2)
    assert clauses["Error"] == asides["Error"] == portuguese["Error"] == 0
    assert asides["Silent"] >= 0.97 * asides.total() and hidden["Silent"] == hidden["Warning"] == 0
    assert all(one["Error"] >= 0.9 * one.total() for one in (tails, hidden))
    assert heads["Silent"] <= 0.06 * heads.total()


@pytest.mark.slow
def test_real_articles_are_known_under_their_own_entry_only():
    own, others = surroundings_accuracy.identities(corpus())
    assert not any(one.is_other_work or one.companion or one.draft for one in own)
    assert sum(one.is_the_text for one in own) >= 0.9 * len(own)
    assert all(one.is_other_work and not one.is_the_text for one in others)

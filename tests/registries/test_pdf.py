"""`verify paper.pdf`: its reference list, its other identifiers, and what could not be read."""

import textwrap

import pytest

from ledger_lint.registries.written.printed import citations_in_entry
from ledger_lint.sources.references.list_entries import entries_in
from ledger_lint.sources.references.list_rows import rows_of
from ledger_lint.sources.text.reference_list import ReferenceList
from ledger_lint.sources.text.source import Source
from ledger_lint.workflows.verify.cited_in_pdf import read_pdf
from tests.pdfs import column, document, line
from tests.registries.stand_in import Paper
from tests.support import corpus

TITLE = Paper().title
BODY = column("Orchids flower early where sheep graze, and late where they do not. " * 12)
TOPICS = ("beetles", "mosses", "herons", "sedges", "newts", "willows")
ENTRIES = [
    f"Okafor N, Lindqvist P. Grazing and the spread of {topic} on the wet meadows of the north. "
    f"J Wetl Ecol. 2020;12(3):45-67."
    for topic in TOPICS
]


def listed(entries, marker="", indent=0, gap=0, x=72, y=690, width=70):
    """Each entry on two or three lines, told from the next by a number, an indent or a gap."""
    drawn = ""
    for number, entry in enumerate(entries, 1):
        rows = textwrap.wrap(marker.format(number) + entry, width)
        for at, row in enumerate(rows):
            drawn += line(row, x + indent * (at > 0), y, 9)
            y -= 11
        y -= gap
    return drawn


def paper(*pages, heading="References"):
    return document([BODY, line(heading, 72, 712, 12) + pages[0], *pages[1:]])


@pytest.fixture
def read(folder):
    def citations_and_notes(content):
        folder.write("paper.pdf", content)
        found, notes, unread = read_pdf(folder.path / "paper.pdf", "paper.pdf")
        return found, [*(one.note for one in unread), *notes]

    return citations_and_notes


def topics_in(found):
    return tuple(cited.title.split()[5] for cited, _ in found)


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout", [{"marker": "[{}] "}, {"marker": "{}. ", "indent": 12}, {"indent": 12}, {"gap": 6}, {}]
)
def test_entries_are_told_apart(read, layout):
    found, notes = read(paper(listed(ENTRIES, **layout)))
    assert topics_in(found) == TOPICS
    assert notes == ["paper.pdf: the reference list has 6 entries, of which all were read."]


@pytest.mark.slow
def test_a_list_runs_over_columns_and_pages_and_ends_at_the_appendix(read):
    columns = listed(ENTRIES[:2], indent=12, width=45) + listed(ENTRIES[2:4], indent=12, width=45, x=320)
    appendix = line("Appendix", 72, 600, 12) + listed(ENTRIES[:1], y=580)
    found, _ = read(paper(columns, listed(ENTRIES[4:], indent=12) + appendix))
    assert (topics_in(found), [page for _, page in found]) == (TOPICS, [2, 2, 2, 2, 3, 3])


@pytest.mark.slow
@pytest.mark.parametrize("marker", ["", "[{}] "])
@pytest.mark.parametrize(("x", "step"), [(40, 1), (40, 5), (560, 1)])
def test_line_numbers_are_not_those_of_entries(read, marker, x, step):
    numbers = "".join(line(str(300 + at), x, 690 - 11 * at, 9) for at in range(0, 12, step))
    found, _ = read(paper(listed(ENTRIES, marker, 12) + numbers))
    assert topics_in(found) == TOPICS


@pytest.mark.slow
def test_bare_numbers_beside_the_entries_are_no_line_numbers(read):
    numbers = "".join(line(str(1 + at), 55, 690 - 22 * at, 9) for at in range(6))
    entries = [entry.replace("Okafor N, Lindqvist P", "World Health Organization") for entry in ENTRIES]
    assert topics_in(read(paper(listed(entries, width=75) + numbers))[0]) == TOPICS


@pytest.mark.slow
@pytest.mark.parametrize(("marker", "pages"), [("{}. ", "45-67"), ("", "45-67"), ("[{}] ", "e45")])
def test_a_list_needs_no_heading_either_to_be_verified_or_to_be_no_evidence(read, marker, pages):
    entries = [entry.replace("45-67", pages) for entry in ENTRIES]
    found, _ = read(paper(listed(entries, marker, 12), heading=""))
    assert topics_in(found) == TOPICS
    text = "\n".join(marker.format(number) + entry for number, entry in enumerate(entries, 1))
    lists = ReferenceList(["Orchids flowered early in 2019.", text])
    assert (lists.holds(0, 0), lists.holds(1, 0), lists.holds(1, len(text) - 1)) == (False, True, True)


AUTHORS = ("Berg", "Holm", "Lund", "Vogt")
BOOKS = [
    f"{name}, N. (2020). Grazing and the spread of {topic}. Oslo: Marsh Press, for the Friends of the Fens."
    for name, topic in zip(AUTHORS, TOPICS, strict=False)
]


@pytest.mark.slow
def test_a_short_list_without_a_heading_is_known_by_its_order(read):
    first = "Anna Aas and Per Lund. (2018). Grazing and the spread of reeds. Oslo: Marsh Press, for the Fens."
    found, _ = read(paper(listed([first, *BOOKS], indent=12), heading=""))
    assert topics_in(found) == ("reeds", *TOPICS[:4])
    assert read(paper(listed(BOOKS[::-1], indent=12), heading=""))[0] == []


@pytest.mark.slow
def test_a_page_number_above_the_foot_neither_joins_nor_cuts_an_entry(read):
    foot = line("Annals of Marshes, volume twelve", 40, 50, 7) + line("Printed on straw", 40, 41, 7)
    start, rest = textwrap.wrap(ENTRIES[2], 70)
    pages = [
        listed(ENTRIES[:2], indent=12) + line(start, 72, 646, 9) + line("2", 300, 62, 9) + foot,
        line(rest, 84, 701, 9) + listed(ENTRIES[3:], indent=12) + line("3", 300, 62, 9) + foot,
    ]
    found, _ = read(paper(*pages))
    assert [cited.title for cited, _ in found] == [entry.split(". ")[1] for entry in ENTRIES]


@pytest.mark.slow
def test_a_number_that_lacks_its_stop_still_opens_an_entry(read):
    entries = [f"{number}{'.' * (number != 3)} {entry}" for number, entry in enumerate(ENTRIES, 1)]
    assert topics_in(read(paper(listed(entries, indent=12)))[0]) == TOPICS


@pytest.mark.slow
@pytest.mark.parametrize("sequel", ["Figure captions", "Use of animals\n" + "No newt came to harm. " * 9])
def test_a_heading_in_the_lists_own_type_is_no_part_of_the_last_entry(read, sequel):
    found, _ = read(paper(listed(ENTRIES, "{}. ", 12, width=90) + column(sequel, y=558, size=9)))
    assert found[-1].cited.context == ENTRIES[-1]


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        ("СПИСОК ЛИТЕРАТУРЫ", "{}. Орлов А. Б. Выпас и цветение орхидей // Болота. 2017. № 2. С. 4–7."),
        (
            "参考文献（References）",
            "[{}] 李雷，韩梅梅. 放牧对沼泽兰花的影响[J]. 沼泽学报，2017，8（2）：4-7.",
        ),
    ],
)
def test_a_list_in_another_script(heading, entry):
    page = "\n".join([heading, *map(entry.format, (1, 2, 3))])
    assert [one[0].marker.strip("[].") for one in entries_in(rows_of(Source([page])))] == ["1", "2", "3"]


@pytest.mark.slow
def test_numbered_addresses_are_not_the_start_of_a_list(read):
    address = line("1 Marsh Institute, Oslo, Norway", 72, 740, 7)
    found, _ = read(paper(address + listed(ENTRIES, "{}. ", 12), heading=""))
    assert topics_in(found) == TOPICS


@pytest.mark.parametrize(
    "point",
    ["Okafor et al. (2017) saw orchids flower early.", "Marsh Institute, Oslo, Norway", "Mown in 2017."],
)
def test_other_numbered_points_are_no_reference_list(point):
    assert ReferenceList(["\n".join(f"{number}. {point}" for number in range(1, 9))]).headless() == []


@pytest.mark.slow
def test_the_report_names_pages_and_what_was_not_read(folder, registries):
    registries.add(doi="10.1234/real", venue="Journal of Wetland Ecology")
    registries.add(doi="10.1234/data", title="Counts")
    real = f"Okafor N, Lindqvist P. {TITLE}. J Wetl Ecol. 2020;12(3):45-67."
    entries = [
        f"{real} doi:10.1234/real",
        real.replace("flowering", "fruiting") + " doi:10.1234/real",
        ENTRIES[0],
        "Marsh Atlas, second printing, no place or date given, about 1990",
    ]
    footer = line("Data are at doi:10.1234/data and nowhere else", 72, 40, 7)
    pages = [BODY + footer, line("References", 72, 712, 12) + listed(entries, "[{}] ", 12) + footer]
    folder.write("Größe 1.PDF", document(pages))
    result = folder.run("verify", "Größe 1.PDF", "--format", "json")
    found = [
        (one["line"], one["identifier"], one["tier"], one["not_found"]) for one in result.json["citations"]
    ]
    assert (result.status, found) == (
        1,
        [
            (1, "doi:10.1234/data", "T1", False),
            (2, "doi:10.1234/real", "T1", False),
            (2, "doi:10.1234/real", "T3", False),
            (2, None, "T2", True),
        ],
    )
    assert result.json["notes"] == [
        "Größe 1.PDF: the reference list has 4 entries, "
        "of which 1 could not be read and went unchecked (page 2)."
    ]
    assert result.json["summary"]["outstanding"] == {"mismatch": 1, "not_found": 1, "unread": 1}


@pytest.mark.slow
def test_each_line_names_its_page_and_its_reference(folder, registries):
    book = "Vogt U. A long walk among the reeds, the rushes and the sedges. Oslo: Marsh Press; 1999."
    folder.write("a.pdf", paper(listed([ENTRIES[0], book], "[{}] ", 12)))
    first, second = folder.run("verify", "a.pdf").out.splitlines()[:2]
    assert first.startswith('a.pdf, page 2: not found: okafor2020 "Grazing and the spread of beetles')
    assert second.startswith(
        'a.pdf, page 2: could not be fully compared: vogt1999 "A long walk among the reeds, '
        'the rushes and the...": '
    )


@pytest.mark.slow
def test_the_papers_own_doi_accuses_nothing_before_it_is_registered(folder, registries):
    registries.add(doi="10.1234/orchids")
    entry = f"Okafor N, Lindqvist P. {Paper().title}. Oikos. 2020;12:31. doi:10.1234/orchids"
    front = line("Voles of the marsh. doi:10.1234/own in press", 72, 700)
    folder.write("paper.pdf", document([front, line("References", 72, 712, 12) + listed([entry], width=140)]))
    tiers = {
        one["identifier"]: one["tier"]
        for one in folder.run("verify", "paper.pdf", "--format", "json").json["citations"]
    }
    assert tiers["doi:10.1234/own"] == "T2"


def test_a_pdf_whose_list_was_not_found_does_not_pass(folder, registries):
    folder.write("a.pdf", document([BODY]))
    result = folder.run("verify", "a.pdf")
    assert (result.status, result.out.splitlines()[-1]) == (1, "Outstanding: 1 unread part of a file.")
    assert folder.run("verify", "a.pdf", "--waive", "a.pdf").status == 0


@pytest.mark.parametrize(
    ("printed", "doi", "is_guess"),
    [
        ("doi:10.1234/abc.12", "10.1234/abc.12", False),
        ("https://doi.\norg/10.\n1234/abc.12", "10.1234/abc.12", False),
        ("doi:10.1234/abc.\n2019.0012", "10.1234/abc.2019.0012", True),
        ("doi:10.1234/s41-\n017-8.", "10.1234/s41-017-8", True),
        ("doi:10.1234/abc.12.\nPMID: 1234567", "10.1234/abc.12", False),
        ("doi:10.1234/abc.12 [CrossRef]", "10.1234/abc.12", False),
    ],
)
def test_a_doi_that_a_line_end_may_have_changed_cannot_accuse(printed, doi, is_guess):
    (cited,) = citations_in_entry(f"{ENTRIES[0]} {printed}")
    assert (cited.identifiers[0], bool(cited.guessed)) == (f"doi:{doi}", is_guess)


def test_without_a_list_only_identifiers_are_read(read):
    found, notes = read(document([BODY + line("See arXiv:2003.01234 for more.", 72, 300)]))
    assert [cited.identifiers for cited, _ in found] == [("arxiv:2003.01234",)]
    assert "no reference list was found" in notes[0]


def test_a_scan_is_an_error_and_no_pass(folder, registries):
    folder.write("scan.pdf", document(["", ""]))
    result = folder.run("verify", "scan.pdf")
    assert (result.status, "scan.pdf: it is a scan" in result.err, registries.requests) == (2, True, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "entries", "titled", "first"),
    [
        ("pdfs/peerj-vespa.pdf", 24, 23, "The Galaxy platform for accessible, reproducible and"),
        ("pdfs/bmc-lions.pdf", 73, 68, "The impact of past climate change on genetic"),
        ("typed/pmc6281068.pdf", 154, 140, "Epidemiology and diagnosis of periodontal diseases"),
        ("typed/jose.00209.pdf", 5, 3, "Datacarpentry/genomics-workshop"),
        ("pdfs-wide/bmc2006.pdf", 28, 28, "Apoptosis in recent myocardial infarction"),
        ("pdfs-wide/scirep17.pdf", 52, 49, "Application of nanoparticles in waste water"),
    ],
)
def test_publishers_lists(folder, name, entries, titled, first):
    found, notes, unread = read_pdf(corpus(name), name)
    notes += [one.note for one in unread]
    titles = [cited.title for cited, _ in found if cited.title]
    assert f"has {entries} entries" in notes[0] and len(titles) >= titled
    assert titles[0].startswith(first)

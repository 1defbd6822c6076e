"""Each habit of a single publisher or journal, and the general rule that it departs from."""

import pytest

from ledger_lint.registries.compare import titles, venues
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.venue_names import CONFERENCES, JOURNALS
from ledger_lint.registries.written.printed import citations_in_entry

TITLE = "Grazing and the flowering time of marsh orchids"


def read(rest, title=TITLE):
    (cited,) = citations_in_entry(f"Okafor, N., & Berg, P. (2020). {title}. {rest}")
    return cited


@pytest.mark.parametrize(
    ("printed", "doi"),
    [
        ("10.1146/annurev-\necolsys-12-34", "10.1146/annurev-ecolsys-12-34"),
        ("10.1234/jour-\nnal.12", "10.1234/journal.12"),
    ],
)
def test_a_hyphen_at_a_lines_end_in_a_doi(printed, doi):
    assert read(f"Oikos, 3, 1-9. doi:{printed}").identifiers == (f"doi:{doi}",)


@pytest.mark.parametrize(
    "journal", ["BMC Complement. Altern. Med", "IEEE Trans. Geosci. Remote Sens", "In Vivo", "In Vitro"]
)
def test_journals_with_misleading_names(journal):
    cited = read(f"{journal}, 12(3), 45-67.")
    assert (cited.title, cited.venue, cited.genre) == (TITLE, journal, "article")


def test_any_other_in_announces_a_meeting():
    assert read("In Vision Conference, 12(3), 45-67.").venue == "Vision Conference"


@pytest.mark.parametrize("publisher", ["Springer", "PMLR", "AAAI Press", "Curran Associates"])
def test_a_publisher_is_no_part_of_a_conferences_name(publisher):
    assert read(f"In Marsh Conf. {publisher}.").venue == "Marsh Conf"


def test_www_alone_is_no_conference():
    assert (read("WWW Document.").genre, read("In WWW, 2020.").genre) == ("other", "conference")


def test_linnaeus_ends_a_title():
    cited = read("Plant Physiol. Biochem. 12, 45-67.", "Grazing and the flowering time of Zea mays L")
    assert (cited.title, cited.venue) == (
        "Grazing and the flowering time of Zea mays L",
        "Plant Physiol. Biochem",
    )


@pytest.mark.parametrize(
    ("end", "likeness"), [("11Edited by F. Cohen", "same"), (" edited by sheep", "close")]
)
def test_a_footnote_in_a_registered_title(end, likeness):
    assert titles.likeness(Cited(title=TITLE), Work((), (TITLE + end,))) == likeness


@pytest.mark.parametrize(
    "name",
    ["Advances in neural information processing systems", "International conference on machine learning"],
)
def test_a_well_known_meeting_may_be_in_lower_case_but_no_sentence_about_it(name):
    assert (read(f"{name}.").venue, read(f"We met at the {name}.").venue) == (name, None)


@pytest.mark.parametrize(("acronyms", "names"), (CONFERENCES | JOURNALS).items())
def test_each_well_known_venue_is_both_read_and_compared(acronyms, names):
    for acronym in set(acronyms.split()) - {"WWW"}:
        assert read(f"{acronym}, 2020.").venue == acronym
        assert venues.likeness(acronym, names.split(" | ")) == "same"

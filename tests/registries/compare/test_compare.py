"""One citation against one record: what must differ, and the near misses that must not."""

from datetime import date

import pytest

from ledger_lint.registries.compare import comparison, titles, venues
from ledger_lint.registries.model import Cited, Work

TITLE = "Grazing reduces the risk of fire in wet meadows"
TEAM = ("Okafor, Ngozi", "Lindqvist, Per", "Wang, Wei", "de Sousa, Maria", "Müller, Jörg")
MANY = (*TEAM, "Brandt, Kai", "Ito, Ken", "Novak, Eva")


def title_likeness(cited, registered, **more):
    return titles.likeness(Cited(title=cited, **more), Work((), (registered,)))


@pytest.mark.parametrize(
    ("cited", "registered"),
    [
        (TITLE.upper(), f"{TITLE}."),
        ("Tumour behaviour and its modelling", "Tumor behavior and its modeling"),
        ("The ant&apos;s nest &amp; its guests", "The ant’s nest and its guests"),
        ("Counting <i>Orchis</i> in CO<sub>2</sub>", "Counting Orchis in CO₂"),
        ("Pre-training for data sets", "Pretraining for datasets"),
        ("IFN-λ and NF-κB in mice", "IFN-lambda and NF-kappaB in mice"),
        ("TNF-α in grazing sheep", "TNF- in grazing sheep"),
        ("An O(n log n) bound for λ-terms", r"An $\mathcal{O}(n \log n)$ bound for $\lambda$-terms"),
        ("Type 2 diabetes versus type 1", "Type II diabetes vs. type I"),
        (f"{TITLE}: a field study", TITLE),
        (TITLE, f"{TITLE} (Extended Abstract)"),
        (TITLE, f"Brief report: {TITLE}"),
        (TITLE, f"{TITLE} 1 1Edited by F. Cohen"),
        (TITLE, TITLE.replace("the risk", "risk")),
        (TITLE, TITLE.replace("meadows", "meadwos")),
    ],
)
def test_the_same_title(cited, registered):
    assert title_likeness(cited, registered) == "same"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("reduces", "increases"),
        ("reduces", "does not reduce"),
        ("wet", "dry"),
        (" in ", " near "),
        (" wet", ""),
        ("fire in wet meadows", "wet meadows in fire"),
        ("Grazing", "No evidence that grazing"),
        ("risk", "risk 2"),
    ],
)
def test_a_changed_word_is_another_title(old, new):
    cited = TITLE.replace(old, new)
    assert title_likeness(cited, TITLE, context=f"Okafor N. {cited}. J Ecol. 2020") == "close"


def test_a_pdf_may_garble_a_title_but_not_turn_it_round():
    assert title_likeness("The risk of re in wet 417 meadows", "The risk of fire in wet meadows") == "close"
    for garbled in ("The risk of re in wet meadows", "The risk of fire in wet 417 meadows"):
        assert title_likeness(garbled, "The risk of fire in wet meadows", is_from_pdf=True) == "same"
    assert title_likeness(TITLE.replace("reduces", "increases"), TITLE, is_from_pdf=True) == "close"
    assert (
        title_likeness("Unsupervised counts of orchids", "Supervised counts of orchids", is_from_pdf=True)
        == "close"
    )


def fault_in_authors(cited, registered=TEAM, has_all=True, is_whole_record=True):
    work = Work((), (TITLE,), tuple(registered), has_all_authors=is_whole_record)
    return comparison.agreement(
        Cited((), TITLE, tuple(cited), has_all_authors=has_all), work, "X"
    ).faults.get("authors")


@pytest.mark.parametrize(
    "cited",
    [
        TEAM,
        ("Okafor", "Lindquist", "Wang", "Sousa", "Mueller"),
        ("Okafor, N.", "Lindqvist, P.", "Wei, Wang", "De Sousa, M.", "Muller, J."),
        ("Okafor-Eze, Ngozi", *TEAM[1:]),
        ("Okafor, Grace", *TEAM[1:]),
        (*TEAM[:2], "0003, Wei Wang", *TEAM[3:]),
        (*TEAM, "The Orchid Consortium"),
        (*TEAM[:2], "The Orchid Study Group"),
        ("World Health Organization",),
        ("王伟", "李娜"),
        (TEAM[0], TEAM[2], TEAM[1], *TEAM[3:]),
    ],
)
def test_the_same_authors(cited):
    assert fault_in_authors(cited) is None


@pytest.mark.parametrize(
    ("cited", "fault"),
    [
        (("Wang, Wei", "Smith, John", "Jones, Amy", "Lee, Min"), "the authors differ"),
        ((*TEAM[:4], "Smith, John"), "do not include Smith"),
        ((*TEAM, "Smith, John"), "do not include Smith"),
        ((TEAM[0], TEAM[-1]), "cut short"),
        (TEAM[:3], "cut short"),
        ((TEAM[1], TEAM[0], *TEAM[2:]), "the first author differs"),
        (("Okafor, Tom", "Lindqvist, Anna", "Wang, Jun", *TEAM[3:]), "given names differ"),
    ],
)
def test_other_authors_are_named(cited, fault):
    assert fault in fault_in_authors(cited) and "X has Ngozi Okafor, Per Lindqvist" in fault_in_authors(cited)


def test_a_list_may_stop_early_if_it_says_so_or_is_long():
    assert fault_in_authors(TEAM[:1], has_all=False) is None
    assert "do not include Smith" in fault_in_authors((TEAM[0], "Smith, John"), has_all=False)
    assert fault_in_authors(MANY[:6], MANY) is None
    assert fault_in_authors((*MANY[:3], *MANY[4:]), MANY) is None


def test_a_record_with_part_of_the_list_refutes_only_strangers_throughout():
    assert fault_in_authors(TEAM, TEAM[:1], is_whole_record=False) is None
    assert fault_in_authors(("Wang", "Smith", "Jones", "Lee"), is_whole_record=False)


@pytest.mark.parametrize(
    ("cited", "registered"),
    [
        ("J Wetl Ecol", "The Journal of Wetland Ecology"),
        ("Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences"),
        ("PNAS", "Proceedings of the National Academy of Sciences of the United States of America"),
        ("N Engl J Med", "New England Journal of Medicine"),
        ("Lancet", "Lancet (London, England)"),
        ("PLoS ONE", "PLOS One"),
        ("Proteins", "Proteins: Structure, Function, and Bioinformatics"),
        ("British Medical Journal", "BMJ"),
        ("JOSS", "Journal of Open Source Software"),
        ("NIPS", "Advances in Neural Information Processing Systems 30"),
        ("Adv. Neural Inf. Process. Syst.", "NeurIPS"),
        ("Proc. of ICML 2021", "Proceedings of the 38th International Conference on Machine Learning"),
        ("Int. Conf. Learn. Represent.", "ICLR"),
        ("European Conference on Computer Vision", "Computer Vision – ECCV 2018"),
        ("CVPR Workshops", "2021 IEEE/CVF Conference on Computer Vision and Pattern Recognition Workshops"),
        ("Comput Stat Data Anal", "Computational Statistics &amp; Data Analysis"),
    ],
)
def test_the_same_venue(cited, registered):
    assert venues.likeness(cited, [registered]) == "same"


@pytest.mark.parametrize(
    ("cited", "registered"),
    [
        ("ICML", "Proceedings of Machine Learning Research"),
        ("Lecture Notes in Computer Science", "ECCV"),
        ("SIGGRAPH", "ACM Transactions on Graphics"),
        ("SysML", "MLSys"),
        ("Proc Biol Sci", "Proceedings of the Royal Society B: Biological Sciences"),
        (
            "Philos Trans R Soc Lond B Biol Sci",
            "Philosophical Transactions of the Royal Society B: Biological Sciences",
        ),
        ("Angew Chem Int Ed Engl", "Angewandte Chemie International Edition"),
        (
            "J R Stat Soc Series B Stat Methodol",
            "Journal of the Royal Statistical Society Series B: Statistical Methodology",
        ),
        ("Physical Review B: Condensed Matter", "Physical Review B"),
        ("Nat Methods", "Nature Methods"),
        ("ApJ", "The Astrophysical Journal"),
        ("A&A", "Astronomy & Astrophysics"),
        ("Cochrane Database Syst Rev", "Cochrane Database of Systematic Reviews"),
        ("MMWR Morb Mortal Wkly Rep", "MMWR. Morbidity and Mortality Weekly Report"),
        ("Vaccines (Basel)", "Vaccines"),
        ("Chinese Journal of Ecology", "生态学杂志"),
        ("", "Nature"),
        ("Proceedings of the ...", "Nature"),
    ],
)
def test_a_venue_that_may_be_the_same(cited, registered):
    assert venues.likeness(cited, [registered]) != "different"


@pytest.mark.parametrize(
    ("cited", "registered"),
    [
        ("Nature", "Science"),
        ("Nature", "Nature Communications"),
        ("JAMA", "JAMA Pediatrics"),
        ("N Engl J Med", "The Lancet"),
        ("Phys Rev A", "Physical Review B"),
        ("J Am Coll Cardiol", "Journal of the American College of Surgeons"),
        ("ICML", "ICLR"),
        ("ICCV", "2022 IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)"),
        ("IJCAI", "Proceedings of the AAAI Conference on Artificial Intelligence"),
        ("Symposium on Neural Scaling Laws", "NeurIPS"),
        ("NeurIPS", "Nature"),
    ],
)
def test_another_venue(cited, registered):
    assert venues.likeness(cited, [registered]) == "different"


def test_a_preprint_may_be_cited_under_a_later_year_but_not_a_future_one():
    now = date.today().year
    preprint = Work((), (TITLE,), years=(now - 1,), kind="preprint")
    fits = [comparison.year_fits(Cited((), TITLE, year=year), preprint) for year in (now - 2, now, now + 1)]
    assert fits == [False, True, False]

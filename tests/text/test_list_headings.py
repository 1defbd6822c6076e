import pytest

from ledger_lint.text.list_headings import is_list_heading


@pytest.mark.parametrize(
    "line",
    [
        "References",
        "7. REFERENCES",
        "VII. Literature Cited:",
        "R E F E R E N C E S",
        "■ REFERENCES",
        "Références bibliographiques",
        "KAYNAKÇA",
        "Список использованных источников",
        "Литература / References",
        "五、参考文献（References）",
        "참고 문헌",
    ],
)
def test_headings(line):
    assert is_list_heading(line)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "7.",
        "References 212",
        "References . . . . 9",
        "references,",
        "see references",
        "Reference (years)",
        "Reference genome",
        "2. Literature",
        "Обзор литературы",
    ],
)
def test_other_lines(line):
    assert not is_list_heading(line)

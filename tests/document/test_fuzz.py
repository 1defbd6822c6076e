"""Longer runs of the seeded tests, with hypothesis choosing and shrinking: `pytest -m fuzz`."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.document.model import parse_bytes
from ledger_lint.document.splice import rewrite
from tests.document.samples import SAMPLES
from tests.document.test_bad_input import check_damage
from tests.document.test_splice import check_random_edits
from tests.fuzzing import bounded, chances
from tests.support import SUFFIXES

pytestmark = pytest.mark.fuzz


@bounded
@given(chances, st.sampled_from(SUFFIXES))
def test_damaged_ledgers(folder, chance, suffix):
    check_damage(folder, chance, suffix)


@bounded
@given(chances, st.sampled_from(list(SAMPLES)), st.sampled_from(["\n", "\r\n"]))
def test_random_edits(chance, name, newline):
    check_random_edits(chance, name, newline)


@bounded
@given(st.text(), st.sampled_from(["a: x", "a: 'x'", "{a: x}", "a: |\n  x\n", '{"a": 1}']))
def test_any_text_stays_text(text, source):
    document = parse_bytes(Path("a.json" if source.startswith('{"') else "a.yaml"), source.encode())
    assert rewrite(document, {"a": text}).value == {"a": text}


@bounded
@given(st.binary() | st.text("{}[]:,-?&*!|>'\"#\n\r\t ab1%").map(str.encode), st.sampled_from(SUFFIXES))
def test_any_bytes(folder, data, suffix):
    assert folder.run(folder.write(f"a.{suffix}", data), "--diff").status in (0, 1)

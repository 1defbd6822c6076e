import pytest

from tests.output.summary.refereeing import submitted
from tests.registries.stand_in import serving


@pytest.fixture
def registries(folder):
    """They know some of what `paper.pdf` cites."""
    with serving() as stand_in:
        submitted(folder, stand_in)
        yield stand_in

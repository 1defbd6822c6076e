import pytest

from tests.registries.stand_in import serving


@pytest.fixture
def registries():
    with serving() as stand_in:
        yield stand_in

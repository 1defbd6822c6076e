import pytest

from ledger_lint.workflows.share.given_sources import Fetcher, NotFetched
from tests.registries.stand_in import Response, serving

NAMES = {
    "open.example": ["93.184.216.34"],
    "inner.example": ["10.0.0.8"],
    "wrapped.example": ["::ffff:10.0.0.8"],
}


@pytest.mark.parametrize(
    ("url", "asked"),
    [("https://inner.example/a", 0), ("https://wrapped.example/a", 0), ("https://open.example/moved", 1)],
)
def test_a_callers_address_must_be_public_at_every_redirect(url, asked):
    with serving() as web:
        web.intercept = lambda request: Response(302, "", {"Location": "https://inner.example/a"})
        with pytest.raises(NotFetched, match=r"^non-public address$"), Fetcher(NAMES.get).source_at(url):
            pass
    assert [request.host for request in web.requests] == ["open.example"] * asked

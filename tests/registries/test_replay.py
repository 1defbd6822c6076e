"""The whole command against recorded replies, so that it cannot lean on the main stand-in's habits."""

import pytest

from ledger_lint.registries.http.client import Client
from tests.registries.replay import replaying
from tests.support import corpus

INVENTED = "Quill A, Marsh B. Green tea reverses cognitive decline in elderly astronauts. Lancet. 2019."
CASES = {
    "Arya V. Accurate and explicit differentiation of wireless and congestion losses. ICDCS. 2003. "
    "doi:10.1109/ICDCSW.2003.1203662": "T1",
    "Lehsnau M. [Penile injury caused by a Moulinette]. Urologe A. 2007. doi:10.1007/s00120-007-1345-2": "T1",
    "Pandey P. Vector quotient filters. SIGMOD. 2021. doi:10.1145/3448016.3452841": "T1",
    "Pandey P. Vector quotient filters. SIGMOD. 2011. doi:10.1145/3448016.3452841": "T3",
    "Goldstein A. Single large-scale mitochondrial DNA deletion syndromes. GeneReviews. 2003. "
    "PMID: 20301382": "T1",
    "arXiv:quant-ph/0201082v1": "T1",
    "Vaswani A. Attention is all you need. NeurIPS. 2017. doi:10.5555/3295222.3295349": "T2",
    f"{INVENTED} doi:10.6002/ect.2015.0371": "T2",
    INVENTED: "T2",
    f"{INVENTED} doi:10.1016/j.jad.2019.99.999": "T4",
    f"{INVENTED} doi:10.7554/eLife.01567": "T4",
    f"{INVENTED} PMID: 99999991": "T4",
    f"{INVENTED} PMID: 30473488": "T4",
    f"{INVENTED} arXiv:2104.99999": "T4",
    f"{INVENTED} NCT99999999": "T4",
}


@pytest.fixture
def verify(folder, monkeypatch):
    monkeypatch.setattr(Client, "pause", lambda *_: None)
    with replaying(corpus("replies")) as url:
        monkeypatch.setenv("LEDGER_LINT_REGISTRY_URL", url)
        yield lambda text: folder.run("verify", "-", "--format", "json", stdin=text).json


def test_unrelated_search_hits_rescue_no_invented_work(verify):
    report = verify("".join(f"{number}. {case}\n" for number, case in enumerate(CASES, 1)))
    assert dict(zip(CASES, (one["tier"] for one in report["citations"]), strict=True)) == CASES
    assert report["notes"] == []


def test_a_recorded_retraction(verify):
    (found,) = verify("(doi:10.1016/S0140-6736(97)11096-0)")["citations"]
    assert (found["tier"], found["retracted"]) == ("T1", True)

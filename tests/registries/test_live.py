"""Asks the real registries. It runs only under exactly `pytest -m live`."""

import pytest

pytestmark = pytest.mark.live

CITATIONS = {
    "Sankar M, Nieminen K. Automated quantitative histology reveals vascular morphodynamics during "
    "Arabidopsis hypocotyl secondary growth. eLife. 2014. doi:10.7554/eLife.01567": ("T1", False),
    "Li S, Gong M. High spin axion insulator. arXiv preprint. 2024. arXiv:2404.12345": ("T1", False),
    "doi:10.5281/zenodo.48440": ("T1", False),
    "doi:10.19232/uv4pb.2018.2.00": ("T1", False),
    "doi:10.1016/S0140-6736(97)11096-0": ("T1", True),
    "PMID: 9500320": ("T1", True),
    "PMID: 26468569": ("T1", False),
    "NCT06604689": ("T1", False),
    "doi:10.1371/notarealdoi": ("T4", False),
    "PMID: 99999999": ("T4", False),
    "arXiv:0808.05394": ("T4", False),
    "NCT99999999": ("T4", False),
}


def test_the_real_registries_answer_as_recorded(folder, monkeypatch, pytestconfig):
    if pytestconfig.getoption("markexpr").strip() != "live":
        pytest.skip("asks the real registries only under `-m live`")
    monkeypatch.delenv("LEDGER_LINT_REGISTRY_URL")
    report = folder.run("verify", "-", "--format", "json", stdin="\n\n".join(CITATIONS)).json
    found = [(one["tier"], one["retracted"]) for one in report["citations"]]
    assert dict(zip(CITATIONS, found, strict=True)) == CITATIONS, report["notes"]

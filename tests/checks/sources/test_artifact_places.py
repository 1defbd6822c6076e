"""An artifact's locator, prefix and suffix, and what `add` does for it."""

import json
from hashlib import sha256

import pytest

from tests.support import draft, header, record

CODE = "import math\n\n\ndef fit_model(x):\n    estimate = 0.42 * x\n    return estimate\n"
NOTEBOOK = json.dumps({"cells": [{"id": "a1", "execution_count": 9, "source": [CODE]}]})


def outcome(folder, locator, name="fit.py", content=CODE, kind="code", **changes):
    folder.write(name, content)
    own = {"path": name, "sha256": sha256(content.encode()).hexdigest(), "locator": locator}
    evidence = {
        "code": {"evidence_type": "source_code", "source_code": own},
        "report": {"evidence_type": "analysis_output", "analysis": {"report": own}},
        "script": {
            "evidence_type": "analysis_output",
            "analysis": {
                "report": own | {"locator": "estimate"},
                "script": {"path": name, "locator": locator},
            },
        },
    }[kind]
    records = [record(quote="0.42 * x", locator=None, **evidence, **changes)]
    folder.ledger("a.ledger.jsonl", records, header(schema_version="0.5.0"))
    report = folder.lint("--select", "wrong-page,artifact-changed")
    found = [one["field"] for one in report["findings"]]
    return " ".join(found) or ("unknown" if report["not_checked"] else "right")


@pytest.mark.parametrize(
    "locator",
    [
        "line 5",
        "lines 4–6",
        "L4-L6",
        "fit.py:5",
        "fit_model",
        "fit_model(), lines 4-6",
        "function fit_model",
        "`fit_model`",
        "pkg.fit.fit_model",
        "fit.py::fit_model",
        "estimate",
        "line 1 and line 5",
    ],
)
def test_a_true_locator_passes(folder, locator):
    assert outcome(folder, locator) == "right"


@pytest.mark.parametrize(
    "locator",
    [
        "lines 90-95",
        "line 7",
        "line 1",
        "fit_modle",
        "refit()",
        "function refit",
        "class Fit (lines 4-6)",
        "missing, lines 90-95",
        "fit_model, L1-L2",
        "Model.refitted",
        "symbol: refit",
    ],
)
def test_a_locator_that_names_nothing_warns(folder, locator):
    assert outcome(folder, locator) == "source_code.locator"


@pytest.mark.parametrize(
    "locator",
    [
        "top",
        "the function that fits it",
        "function body",
        "McNemar test",
        "line 2 of the body",
        "lines 1, 5",
        "second chunk, line 1",
        "cell 3",
        "Zeile 90",
    ],
)
def test_free_text_is_not_checked(folder, locator):
    assert outcome(folder, locator) == "unknown"


def test_scripts_reports_and_notebooks(folder):
    assert outcome(folder, "refit()", kind="script") == "analysis.script.locator"
    assert outcome(folder, "fit_model(), line 1", kind="script") == "right"
    assert outcome(folder, "chunk refit", kind="report") == "unknown"
    assert outcome(folder, "line 40", "fit.html", f"<pre>{CODE}</pre>", kind="report") == "unknown"
    cells = [outcome(folder, f"cell {one}", "fit.ipynb", NOTEBOOK) for one in (0, 1, 9, "a1", 2, "b2")]
    assert cells == ["right"] * 4 + ["source_code.locator"] * 2


@pytest.mark.parametrize(
    ("sides", "found"),
    [
        ({"quote_prefix": "estimate = ", "quote_suffix": "return estimate"}, "right"),
        ({"quote_prefix": "estimate ="}, "right"),
        ({"quote_prefix": "variance = "}, "quote_prefix"),
        ({"quote_prefix": "estimate < "}, "quote_prefix"),
        ({"quote_prefix": "estimate = ", "quote_suffix": "+ 1"}, "quote_suffix"),
        ({"quote_prefix": "Estimate = ", "quote_suffix": "+ 1"}, "quote_prefix quote_suffix"),
    ],
)
def test_prefix_and_suffix_are_exact(folder, sides, found):
    assert outcome(folder, "line 5", **sides) == found


def add(folder, quote, *flags, **own):
    code = {"path": "fit.py", "locator": "line 5", **own}
    new = draft(quote=quote, locator=None, evidence_type="source_code", source_code=code)
    return folder.run("add", "a.ledger.jsonl", "--by", "A", *flags, stdin=json.dumps(new))


def test_add_fills_in_the_hash_and_checks_the_quote(folder):
    folder.write("fit.py", CODE)
    folder.ledger("a.ledger.jsonl", [])
    for refused in (add(folder, "0.24 * x"), add(folder, "0.42 * x", sha256="0" * 64)):
        assert refused.status == 1 and "[artifact-changed]" in refused.err
    assert add(folder, "0.42 * x", path="../fit.py").status == 1
    assert folder.records("a.ledger.jsonl") == []
    assert "[wrong-page]" in add(folder, "0.42 * x", locator="line 1").err
    assert add(folder, "0.24 * x", "--skip-source-check").status == 0
    hashes = {one["source_code"]["sha256"] for one in folder.records("a.ledger.jsonl")}
    assert hashes == {sha256(CODE.encode()).hexdigest()}

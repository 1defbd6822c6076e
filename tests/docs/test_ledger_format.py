"""The page on the format has every field and value of the schemas, and no others."""

import json
import re

import pytest

from tests.docs.test_pages import blocks, text_of

PAGE = "docs/ledgers.md"


def documented(heading, without=None):
    """By field: whether it is always needed, and the words that its description sets as code."""
    section = text_of(PAGE).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    parts = [part for part in section.split("\n### ") if not part.startswith(f"Only in version {without}")]
    rows = re.findall(r"(?m)^\| `([\w.]+)` \|([^|]*)\|(.*)\|$", "\n".join(parts))
    return {
        name: (needed.strip() == "Yes", set(re.findall(r"`(.+?)`", holds))) for name, needed, holds in rows
    }


def defined(schema, prefix=""):
    for name, part in schema.get("properties", {}).items():
        yield prefix + name, (name in schema.get("required", ()), set(part.get("enum", ())))
        yield from defined(part, f"{prefix}{name}.")


def assert_agree(shown, schema):
    fields = dict(defined(schema))
    assert {
        name: (is_needed, words if fields.get(name, (0, 0))[1] else set())
        for name, (is_needed, words) in shown.items()
    } == fields


def schema_of(version):
    return json.loads(text_of(f"schema/ledger-{version}.0.schema.json"))


@pytest.mark.parametrize(("version", "other"), [("0.4", "0.5"), ("0.5", "0.4")])
def test_the_header_and_the_record(version, other):
    assert_agree(documented("The header"), schema_of(version)["$defs"]["header"])
    assert_agree(documented("A record", without=other), schema_of(version))


def test_a_file_as_evidence():
    parts = schema_of("0.5")["$defs"]
    assert_agree(documented("A file as evidence"), parts["artifact"] | parts["pinnedArtifact"])


def test_the_example_is_valid(folder):
    folder.write("evidence.ledger.yaml", blocks(PAGE, "yaml")[0])
    folder.write("paper.md", "Grazing brings flowering forward [@ash2020].\n")
    report = folder.lint()
    assert (report["findings"], report["summary"]["citations_covered"]) == ([], 1)

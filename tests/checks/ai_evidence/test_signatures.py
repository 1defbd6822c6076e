import base64
import json

import pytest

from ledger_lint.ai_evidence.signatures import signed_bytes
from tests.ai_evidence.objects import HASH, changed, digest, evidence, key, not_checked, save, signed, trust

ALGORITHMS = ("ES256", "RS256", "EdDSA")
EVERY_FIELD = evidence(
    text="Größe ≥ 5 €\n“so” \U0001f33f",
    notes="A note",
    source__title="Orchids",
    source__publisher="A press",
    source__published_at="2020-01-01T00:00:00Z",
    span__surrounding_context="Around",
    retrieval__freshness_age_seconds=10,
    retrieval__retriever_id="r1",
    verification__signed_by="An engine",
)


def verdict(folder, value):
    save(folder, value)
    report = folder.lint("--select", "bad-signature")
    return "bad" if report["findings"] else "unknown" if not_checked(report, "bad-signature") else "valid"


def with_header(header):
    encoded = base64.urlsafe_b64encode(json.dumps(header).encode()).decode().rstrip("=")
    return evidence(verification__signature=f"{encoded}..")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_signatures_verify_and_every_signed_field_counts(folder, algorithm):
    trust(folder, *map(key, ALGORITHMS))
    good = signed(EVERY_FIELD, algorithm)
    assert verdict(folder, dict(reversed(good.items()))) == "valid"
    leaves = {name: value for name, value in EVERY_FIELD.items() if not isinstance(value, dict)}
    for part in EVERY_FIELD.keys() - leaves.keys():
        leaves |= {f"{part}__{name}": value for name, value in EVERY_FIELD[part].items()}
    altered = [changed(good, **{name: value * 2}) for name, value in leaves.items()]
    altered += [changed(good, notes=None), changed(good, extra=1), changed(good, retrieval__rank=10**30)]
    save(folder, altered)
    assert len(leaves) == 22
    assert folder.rules("--select", "bad-signature") == ["bad-signature"] * len(altered)


def test_the_signed_form_follows_rfc_8785():
    data = {
        "\U0001f33f": 1e21,
        "\uff21": 1.0,
        "a": 1e-7,
        "verification": {"signature": "", "signing_key_uri": ""},
    }
    assert signed_bytes(data).decode() == '{"a":1e-7,"verification":{},"\U0001f33f":1e+21,"\uff21":1}'


@pytest.mark.parametrize("header", [{"b64": False, "crit": ["b64"]}, {"typ": "evidence", "own": "x" * 3000}])
def test_other_valid_headers(folder, header):
    trust(folder, key("ES256"))
    assert verdict(folder, signed(evidence(text="long. " * 30_000), **header)) == "valid"


def test_the_key_uri_is_neither_signed_nor_followed(folder):
    stranger = key("ES256", None, True)
    published = folder.write("stranger.jwk", stranger.export_public()).as_uri()
    trust(folder, key("ES256"))
    assert verdict(folder, changed(signed(evidence()), verification__signing_key_uri=published)) == "valid"
    forged = signed(evidence(), signer=stranger, jwk=stranger.export_public(True), jku=published)
    assert verdict(folder, changed(forged, verification__signing_key_uri=published)) == "bad"


def test_without_a_kid_the_finding_does_not_say_that_the_object_changed(folder):
    trust(folder, key("ES256"))
    save(folder, signed(evidence(), signer=key("ES256", None, True)))
    (finding,) = folder.lint("--select", "bad-signature")["findings"]
    assert "or its signer is not among" in finding["message"]


def test_without_a_trusted_key_it_is_not_checked(folder):
    assert verdict(folder, signed(evidence(), jwk=key("ES256").export_public(True))) == "unknown"
    trust(folder, key("ES256", "ours"))
    assert verdict(folder, signed(evidence(), kid="theirs")) == "unknown"
    assert verdict(folder, signed(evidence(), "EdDSA")) == "unknown"
    assert verdict(folder, with_header({"alg": "ML-DSA-44"})) == "unknown"
    assert verdict(folder, signed(evidence(), kid="ours")) == "bad"
    assert verdict(folder, signed(evidence(), "EdDSA", kid="ours")) == "bad"
    assert verdict(folder, signed(evidence(), signer=key("ES256", "ours"), kid="ours")) == "valid"


def test_none_and_symmetric_algorithms_are_refused_with_or_without_keys(folder):
    refused = [with_header({"alg": "none"}), with_header({"alg": "nOnE"}), signed(evidence(), "HS256")]
    assert {verdict(folder, one) for one in refused} == {"bad"}
    trust(folder, key("HS256"), key("ES256"))
    assert {verdict(folder, one) for one in refused} == {"bad"}


def test_malformed_signatures(folder):
    trust(folder, key("ES256"))
    good = signed(evidence())["verification"]["signature"]
    texts = ["", "..", "é..é", "a..b", good[:-9], good.replace("..", ".e30."), good + "\n"]
    headers = [[], {"alg": 1}, {"alg": "ES256", "crit": 1}, {"alg": "ES256", "kid": []}]
    for data in [*(evidence(verification__signature=text) for text in texts), *map(with_header, headers)]:
        assert verdict(folder, data) == "bad"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("-----BEGIN PUBLIC KEY-----", "not JSON"),
        ("[]", "not a JWK Set"),
        ('{"keys": [{"kty": "EC", "crv": "P-256", "x": "AA", "y": "AA"}]}', "key 1 is not a valid JWK"),
        ('{"keys": [7]}', "key 1 has no `kty`"),
    ],
)
def test_a_bad_key_set_stops_the_run(folder, content, cause):
    folder.write("ledger-lint.toml", 'signing-keys = "keys.jwks"')
    if content:
        folder.write("keys.jwks", content)
    save(folder, signed(evidence()))
    result = folder.run()
    assert result.status == 2
    assert cause in result.err
    assert "signing-keys" in result.err


def test_conformance_levels(folder):
    trust(folder, key("ES256"))
    folder.write("sources/orchids.txt", "Title\n\nA line\n")
    good = evidence(text="A line")
    save(folder, signed(good), "three.json")
    save(folder, [signed(good), evidence(2, text="A line")], "two.json")
    save(folder, signed(evidence(text="Another line")), "one.json")
    assert "AI Evidence: one.json at level 1, three.json at level 3, two.json at level 2" in folder.run().out
    save(folder, changed(good, retrieval=None), "zero.json")
    save(folder, changed(good, **{HASH: digest("x")}), "{wrong}.json")
    levels = {"three.json": 3, "two.json": 2, "one.json": 1, "{wrong}.json": 1, "zero.json": 0}
    assert folder.lint()["summary"]["conformance"] == levels
    assert "1 file at level 2, 2 files at level 1, 1 file not valid" in folder.run().out
    assert "{wrong}.json at level 1" in folder.run("{wrong}.json").out

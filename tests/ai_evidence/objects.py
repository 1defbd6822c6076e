"""Builds and signs AI Evidence objects with other code than ours."""

import copy
import hashlib
import json
from functools import cache

from jwcrypto import jwk, jws

from tests.support import QUOTE

HASH = "verification__content_hash"
_KEY_TYPES = {
    "ES256": {"kty": "EC", "crv": "P-256"},
    "RS256": {"kty": "RSA", "size": 2048},
    "EdDSA": {"kty": "OKP", "crv": "Ed25519"},
    "HS256": {"kty": "oct", "size": 256},
}


def digest(text):
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def evidence(number=1, text=QUOTE, **changes):
    data = {
        "evidence_version": "0.1",
        "evidence_id": f"ev-{number}",
        "claim_text": "Grazing brings flowering forward.",
        "source": {
            "uri": "https://example.org/papers/orchids.txt",
            "type": "document",
            "fetched_at": "2026-01-31T09:30:00Z",
        },
        "span": {"selector_type": "line_range", "selector_value": "3-3", "exact_text": text},
        "retrieval": {"method": "vector", "confidence": 0.75, "rank": 1},
        "verification": {"content_hash": digest(text)},
        "synthesis_role": "supporting",
    }
    return changed(data, **changes)


def changed(data, **changes):
    """`span__exact_text=None` removes `span.exact_text`."""
    data = copy.deepcopy(data)
    for name, value in changes.items():
        part, _, key = name.rpartition("__")
        holder = data[part] if part else data
        holder[key] = value
        if value is None:
            del holder[key]
    return data


def selecting(kind, value, text=QUOTE, **changes):
    return evidence(text=text, span__selector_type=kind, span__selector_value=value, **changes)


def save(folder, value, name="answer.json"):
    if name.endswith(".jsonl"):
        return folder.write(name, "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in value))
    return folder.write(name, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


@cache
def key(algorithm, kid=None, _another=False):
    return jwk.JWK.generate(**_KEY_TYPES[algorithm], **({"kid": kid} if kid else {}))


def trust(folder, *keys):
    folder.write("ledger-lint.toml", 'signing-keys = "keys.jwks"\n')
    members = [one.export_public(True) if one.has_public else one.export(as_dict=True) for one in keys]
    folder.write("keys.jwks", json.dumps({"keys": members}))


def signed(data, algorithm="ES256", signer=None, **header):
    """With ASCII keys and short decimals, sorted and compact JSON is the RFC 8785 form."""
    payload = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    token = jws.JWS(payload.encode())
    token.add_signature(signer or key(algorithm), protected=json.dumps({"alg": algorithm, **header}))
    token.detach_payload()
    return changed(data, verification__signature=token.serialize(compact=True))


def not_checked(report, rule):
    return [entry["reason"] for entry in report["not_checked"] if entry["rule"] == rule]

"""Detached JWS signatures on AI Evidence objects. Only keys that the caller trusts are ever used."""

import base64
import json
import re
import warnings
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import rfc8785
from joserfc import jwk, jws
from joserfc.errors import JoseError, SecurityWarning

Key = jwk.RSAKey | jwk.ECKey | jwk.OKPKey
_ALGORITHMS = (
    *(f"{family}{bits}" for family in ("ES", "RS", "PS") for bits in (256, 384, 512)),
    *("ES256K", "EdDSA", "Ed25519", "Ed448"),
)
_UNSIGNED = ("signature", "signing_key_uri")
_LIBRARY_ERRORS = (JoseError, ValueError, TypeError, KeyError)


class SignatureResult(NamedTuple):
    status: Literal["valid", "bad", "unknown"]
    reason: str = ""


class _Algorithms(jws.JWSRegistry):
    # The library's limits suit tokens, not a header with a certificate chain or an object with a long span.
    max_header_length = max_signature_length = 2**20
    max_payload_length = 2**24


def parse_key_set(text: str) -> list[Key]:
    """The public-key signing keys of a JWK Set or a lone JWK. Raises ValueError with the reason."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    members = value.get("keys", [value] if "kty" in value else None) if isinstance(value, dict) else None
    if not isinstance(members, list):
        raise ValueError('it is not a JWK Set, which reads {"keys": [...]}')
    keys = []
    for number, member in enumerate(members, 1):
        if not (isinstance(member, dict) and "kty" in member):
            raise ValueError(f"key {number} has no `kty`")
        if member["kty"] in ("RSA", "EC", "OKP") and member.get("use") != "enc":
            keys.append(_import_key(member, number))
    return keys


def _import_key(member: dict[str, Any], number: int) -> Key:
    try:
        with warnings.catch_warnings(action="ignore", category=SecurityWarning):
            key = jwk.import_key(member)
    except _LIBRARY_ERRORS:
        raise ValueError(f"key {number} is not a valid JWK") from None
    assert isinstance(key, Key)
    return key


def signed_bytes(data: dict[str, Any]) -> bytes:
    verification = {key: value for key, value in data["verification"].items() if key not in _UNSIGNED}
    # RFC 8785 takes every number for a double, and the library refuses integers that a double would round.
    return rfc8785.dumps(json.loads(json.dumps({**data, "verification": verification}), parse_int=float))


def verify(data: dict[str, Any], keys: Sequence[Key]) -> SignatureResult:
    """Judge an object whose `verification.signature` is a string."""
    signature = data["verification"]["signature"]
    if (header := _header(signature)) is None:
        return SignatureResult("bad", "is not a detached JWS, which reads HEADER..SIGNATURE")
    algorithm, key_id = header["alg"], header.get("kid")
    if algorithm.casefold() == "none":
        return SignatureResult("bad", "names the algorithm `none`, which signs nothing")
    if algorithm.upper().startswith("HS"):
        return SignatureResult(
            "bad", "names a symmetric algorithm, with which whoever can verify can also forge"
        )
    if algorithm not in _ALGORITHMS:
        return SignatureResult("unknown", "the signature's algorithm is not one that ledger-lint knows")
    fitting = [key for key in keys if _Algorithms.filter_algorithms(key, [algorithm])]
    if any(_is_made_by(key, signature, data) for key in fitting):
        return SignatureResult("valid")
    if key_id is not None and any(key.kid == key_id for key in keys):
        return SignatureResult("bad", "does not match the object under the trusted key that it names")
    if any(key_id is None or key.kid is None for key in fitting):
        # To pass over this case would let every change to an object signed without a `kid` through.
        causes = "either the object was changed or its signer is not among the `signing-keys`"
        return SignatureResult("bad", f"verifies under no trusted key: {causes}, and no `kid` tells which")
    return SignatureResult("unknown", "the key that signed the object is not among the `signing-keys`")


def _header(signature: str) -> dict[str, Any] | None:
    parts = re.fullmatch(r"([A-Za-z0-9_-]+)\.\.[A-Za-z0-9_-]*", signature)
    try:
        header = json.loads(base64.urlsafe_b64decode(f"{parts[1]}==")) if parts else None
    except (ValueError, RecursionError):
        return None
    return header if isinstance(header, dict) and isinstance(header.get("alg"), str) else None


def _is_made_by(key: Key, signature: str, data: dict[str, Any]) -> bool:
    registry = _Algorithms(algorithms=_ALGORITHMS, strict_check_header=False)
    try:
        # The library warns that the name `EdDSA` is deprecated; most signers still write it.
        with warnings.catch_warnings(action="ignore", category=SecurityWarning):
            jws.deserialize_compact(signature, key, registry=registry, payload=signed_bytes(data))
    except _LIBRARY_ERRORS:
        return False
    return True

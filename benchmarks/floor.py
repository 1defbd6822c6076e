"""The least that a lint of a JSON Lines ledger must do: parse it, validate it and hash its quotes.

Run as `python floor.py SCHEMA LEDGER`. It imports nothing of ours.
"""

import json
import re
import sys
from hashlib import sha256
from unicodedata import normalize

import jsonschema_rs

_NO_LETTERS = re.compile(r"[\W_]+")


def quote_hash(quote: str) -> str:
    letters = _NO_LETTERS.sub("", normalize("NFKC", normalize("NFKC", quote).casefold()))
    return f"sha256-n2:{sha256(letters.encode()).hexdigest()}"


def main(schema_file: str, ledger_file: str) -> int:
    with open(schema_file, "rb") as schema, open(ledger_file, "rb") as ledger:
        is_valid = jsonschema_rs.Draft202012Validator(json.load(schema)).is_valid
        _header, *records = map(json.loads, ledger)
    return int(not all(is_valid(one) and one["quote_hash"] == quote_hash(one["quote"]) for one in records))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

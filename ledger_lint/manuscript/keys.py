"""Citation keys that name a work by themselves."""

from ledger_lint.identifiers import bare_identifier_of, doi_of, identifier_of
from ledger_lint.manuscript.entry import find_year

__all__ = ["bare_identifier_of", "doi_of", "find_year", "identifier_of"]

"""What one run was asked to do, by whichever entry point."""

from pathlib import Path
from typing import NamedTuple


class Push(NamedTuple):
    """What the remote has, when the change to judge is a push."""

    before: str | None
    """The commit that the branch had there, unless it is new."""
    elsewhere: tuple[str, ...] = ()
    """The remote's other commits, as arguments of `git rev-list`."""
    main: str | None = None
    """The remote's default branch, unless that is the one being pushed."""


class Sent(NamedTuple):
    """All the branches and tags of a push. Besides the one that is linted, they are searched for leaks."""

    remote: str
    refs: tuple[str, ...]
    is_certain: bool = True
    """False if they are merely all that it could send."""


class Options(NamedTuple):
    public: bool = False
    public_repository: bool = False
    """Refuse tracked quotes and sources, without treating every ledger as public."""
    select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    config: Path | None = None
    show_quotes: bool = False
    since: str | None = None
    staged: bool = False
    rev: str | None = None
    push: Push | None = None
    """Takes the place of the commit that `since` names."""
    sent: Sent | None = None
    is_checkout: bool = False
    """The files are a fresh copy of the last commit, as in CI, so comparing the two shows no change."""
    require: frozenset[str] = frozenset()
    sources: tuple[Path, ...] = ()
    related: tuple[Path, ...] = ()
    """Other ledgers that share their ids and claims with the one being written or validated."""
    schema_version: str | None = None
    """The version of new ledgers, in the setting's place."""
    confine_to: Path | None = None
    """Read nothing outside this resolved folder, even if the project is larger."""

"""`.ledger-lint/used-ids`: records that were moved out of a ledger, or left an export as withdrawn."""

from ledger_lint.own_files import TEXT, OwnFormat
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import USED_IDS, own_lines

FORMAT = OwnFormat(1, {"ledger": TEXT, "id": TEXT})


def ids_of(project: Project, ledger_name: str) -> set[str]:
    """Their record ids and claim ids."""
    return {one["id"] for one in own_lines(project, USED_IDS, FORMAT).entries if one["ledger"] == ledger_name}

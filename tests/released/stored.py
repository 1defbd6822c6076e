"""The files that releases wrote."""

from pathlib import Path


def unpack(name, folder):
    """The files end in `.stored`, so that a lint of this repository does not take them for its own."""
    stored = Path(__file__).parent / name
    for file in stored.rglob("*.stored"):
        folder.write(file.relative_to(stored).with_suffix(""), file.read_bytes())
    return folder

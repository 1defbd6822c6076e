"""The largest inputs, in bytes. `benchmarks/bench_memory.py` shows that each is read in 2 GB of memory."""

MB = 1_000_000

LEDGER = 90 * MB
YAML_LEDGER = 50 * MB
LEDGER_TO_CHANGE = 50 * MB
"""A change holds the old and the new version at once."""
MANUSCRIPT = 15 * MB
"""The text of all its files together."""
FOLDER_OF_TEXTS = 4 * MB
"""The text files of a folder that is the work. This bounds the time of a lint."""
FILES_IN_FOLDER = 20_000
TEXT_IN_FOLDER = 1 * MB
"""A larger file there is taken for data."""
WEB_PAGE = 20 * MB
"""A manuscript or a rendered paper in HTML, much of which is tags."""
FILE_WITH_PICTURES = 80 * MB
"""One file of either, with the pictures, scripts and results that it carries."""
WORD_XML = 60 * MB
BIBLIOGRAPHY = 70 * MB
SOURCE_TEXT = 30 * MB
MARKDOWN_SOURCE = 5 * MB
"""It is rendered, which for a table takes 300 times its size."""
PDF_TEXT = 15 * MB
"""The text of a PDF, be it a source or a rendered paper."""
PAPER_TO_EMBED = 300 * MB
"""A PDF, or an unpacked Word file."""
REQUEST = 20 * MB
"""What `add`, `update`, `review` and an MCP tool are handed at once."""


def exceeded(limit: int) -> str:
    return f"is larger than {limit // MB} MB"

"""Habits of single publishers and journals that no general rule covers. Each has a test."""

WORDS_HYPHENATED_IN_DOIS = ("annurev",)
"""Annual Reviews' DOIs, as in 10.1146/annurev-ecolsys-…, have a hyphen of their own between two letters."""

ABBREVIATIONS_LIKE_WORDS = ("Trans", "Complement")
"""They end as whole words do, but their full stop ends no name: "BMC Complement. Altern. Med."."""

PUBLISHERS_OF_PROCEEDINGS = ("Springer", "PMLR", "AAAI Press", "Curran")
"""One that follows a conference's name is no part of it. Curran Associates prints NeurIPS."""

JOURNALS_NAMED_IN = ("In Vivo", "In Vitro")
"""Their "In" announces no book or conference."""

AMBIGUOUS_ACRONYMS = ("WWW",)
"""It names a conference, but in a reference it more often marks a web page."""

SPECIES_AUTHORS = ("L",)
"""Linnaeus's initial ends many a title, as in "… of Zea mays L. Crop Sci", and starts no journal's name."""

DOIS_WITH_SORTED_AUTHORS = ("doi:10.52202/",)
"""Curran Associates registers NeurIPS papers with their authors sorted by family name."""

FOOTNOTES_IN_TITLES = (r" ?1 ?1 ?Edited by",)
"""The Journal of Molecular Biology registered titles with a footnote's mark and text on the end."""

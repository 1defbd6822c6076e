"""Getting the cited works, searching them and confirming quotes."""

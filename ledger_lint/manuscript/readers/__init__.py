"""One reader for each format of manuscript. All give the same `Manuscript`."""

"""Links from records to the pages of a reader's own PDFs."""

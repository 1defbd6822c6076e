"""Reading PDFs and putting notes in them. PDFium runs in a process of its own."""

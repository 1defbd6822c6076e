"""TeX's own syntax, which LaTeX and BibTeX files share."""

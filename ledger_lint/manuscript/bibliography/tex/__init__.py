"""TeX's own syntax and symbols, which LaTeX and BibTeX files share."""

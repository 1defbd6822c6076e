citation-mismatch:
  story: "`ledger-lint verify` has found that the article appeared in 2020."
  fails:
    - {file: refs.bib, was: "year = {2020},", now: "year = {2011},"}
  passes:
    - {file: refs.bib, has: "year = {2020},"}

fabricated-citation:
  story: "`ledger-lint verify` has found the article on orchids, but neither the DOI nor the title of the other."
  fails:
    - &invented-title
      file: refs.bib
      was: &title "title = {Grazing and the flowering of marsh orchids},"
      now: "title = {Walruses as pollinators of arctic meadows},"
    - {file: refs.bib, was: &doi "doi = {10.1234/orchids},", now: "doi = {10.1234/walruses},"}
    - {was: "doi: 10.1234/orchids", now: "doi: 10.1234/walruses", hidden: true}
  passes:
    - {file: refs.bib, has: *title}
    - {file: refs.bib, has: *doi}

reference-not-found:
  story: "`ledger-lint verify` has found the article on orchids, but no index has the title of the other."
  fails:
    - *invented-title
    - {file: refs.bib, was: *doi, now: "", hidden: true}
    - {was: "doi: 10.1234/orchids", now: "no_identifier_reason: I could not find a DOI."}
  passes:
    - {file: refs.bib, has: *title}
    - has: "doi: 10.1234/orchids"

retracted-source:
  story: "`ledger-lint verify` has found that the article was retracted."
  given:
    - {file: ledger-lint.lock, was: '"retracted": false', now: '"retracted": true', hidden: true}
  fails:
    - {file: paper.md, has: &sentence "Grazing brings flowering forward by 11 days [@ash2020]."}
  passes:
    - {file: paper.md, was: *sentence, now: Whether grazing brings flowering forward is an open question.}
    - run: ledger-lint withdraw R-0001 --reason "The article was retracted."

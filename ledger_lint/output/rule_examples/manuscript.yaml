anchor-ambiguous:
  story: The record was written by hand, so its sentence is not remembered yet.
  given:
    - {run: rm .ledger-lint/sentences, hidden: true}
    - {file: paper.md, has: "Grazing brings flowering forward by 11 days [@ash2020]."}
    - {file: paper.md, add: We ask whether mowing also brings flowering forward.}
  fails:
    - has: "anchor: {exact: brings flowering forward}"
  passes:
    - was: "anchor: {exact: brings flowering forward}"
      now: "anchor: {exact: Grazing brings flowering forward}"

anchor-missing:
  given:
    - has: "anchor: {exact: brings flowering forward}"
  fails:
    - file: paper.md
      was: &sentence "Grazing brings flowering forward by 11 days [@ash2020]."
      now: "Voles like long grass [@ash2020]."
  passes:
    - {file: paper.md, was: *sentence, now: "Grazing brings flowering *forward* by 11 days [@ash2020]."}

identifier-conflict:
  given:
    - has: "doi: 10.1234/orchids"
  fails:
    - {file: refs.bib, was: "doi = {10.1234/orchids},", now: "doi = {10.1234/orchids-preprint},"}
  passes:
    - {file: refs.bib, has: "doi = {10.1234/orchids},"}

include-missing:
  committed: true
  given:
    - run: git mv refs.bib library.bib
  fails:
    - {file: paper.md, has: "bibliography: refs.bib"}
  passes:
    - {file: paper.md, was: "bibliography: refs.bib", now: "bibliography: library.bib"}

ledger-missing:
  given:
    - {run: cp paper.md revised.md}
  options: revised.md
  fails:
    - has: "location: paper.md"
  passes:
    - run: ledger-lint update --header work.location=revised.md

own-file-damaged:
  fails:
    - {file: .ledger-lint/sentences, was: '"record": "R-0001"', now: '"record": R-0001'}
  passes:
    - {file: paper.md, has: "Grazing brings flowering forward by 11 days [@ash2020]."}

sentence-changed:
  story: When R-0001 was made, the sentence was "Grazing brings flowering forward by 11 days".
  fails:
    - {file: paper.md, was: *sentence, now: "It is false that grazing brings flowering forward by 11 days [@ash2020]."}
  passes:
    - {file: paper.md, was: *sentence, now: "Also, **grazing** brings flowering forward by eleven days [@ash2020]."}

uncited-record:
  given:
    - has: "key: ash2020"
  fails:
    - {file: paper.md, was: *sentence, now: Grazing brings flowering forward by 11 days.}
  passes:
    - {file: paper.md, has: *sentence}

uncovered-citation:
  story: The only record is anchored to the words "brings flowering forward".
  fails:
    - {file: paper.md, has: *sentence}
    - {file: paper.md, add: "It also drives out voles [@ash2020]."}
  passes:
    - {file: paper.md, has: *sentence}

unknown-key:
  given:
    - {file: paper.md, has: *sentence}
  fails:
    - {file: refs.bib, was: "@article{ash2020,", now: "@article{ash2002,"}
  passes:
    - {file: refs.bib, has: "@article{ash2020,"}

unsupported-citation:
  given:
    - {file: paper.md, add: "It also drives out voles [@ash2020]."}
    - run: ledger-lint unsupported ash2020 --sentence voles --note "It does not mention voles." --by Ada
  fails:
    - {file: paper.md, has: "It also drives out voles [@ash2020]."}
  passes:
    - {file: paper.md, was: "It also drives out voles [@ash2020].", now: We ask whether it drives out voles.}

work-missing:
  fails:
    - {was: "location: paper.md", now: "location: old-draft.md"}
  passes:
    - has: "location: paper.md"

uncited-reference:
  given:
    - {file: paper.md, was: "[@ash2020].", now: "(Ash 2020).\n\n# References\n", hidden: true}
    - {file: paper.md, was: "bibliography: refs.bib", now: "title: Orchids", hidden: true}
    - {file: paper.md, has: Grazing brings flowering forward by 11 days (Ash 2020).}
    - {file: paper.md, add: &entry "Ash, A. (2020). Grazing and the flowering of marsh orchids. Meadow Ecology, 3, 1-9."}
  fails:
    - {file: paper.md, add: "Berg, P. (2019). Voles in long grass. Meadow Ecology, 2, 4-8."}
  passes:
    - {file: paper.md, has: *entry}

newer-version:
  story: The ledger is for paper.md, whose citations are typed.
  given:
    - {file: paper.md, was: "[@ash2020].", now: "(Ash 2020).\n\n# References\n", hidden: true}
    - {file: paper.md, was: "bibliography: refs.bib", now: "title: Orchids", hidden: true}
    - {file: paper.md, add: *entry, hidden: true}
    - run: cp paper.md paper-v2.md
    - {file: paper-v2.md, was: "# References", now: "We counted.\n\n# References", hidden: true}
  fails:
    - {file: paper-v2.md, has: We counted.}
  passes:
    - run: ledger-lint init paper-v2.md

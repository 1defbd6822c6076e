anchor-ambiguous:
  given:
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
      now: "Grazing delays flowering by 11 days [@ash2020]."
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

work-missing:
  fails:
    - {was: "location: paper.md", now: "location: old-draft.md"}
  passes:
    - has: "location: paper.md"

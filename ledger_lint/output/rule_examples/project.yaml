# The valid project that every example starts from. Its works are invented.
paper.md: |
  ---
  bibliography: refs.bib
  ---
  Grazing brings flowering forward by 11 days [@ash2020].

evidence.ledger.yaml: |
  ledger:
    schema_version: "0.5.0"
    work:
      title: Orchids
      type: manuscript
      location: paper.md
  records:
  - id: R-0001
    claim_id: C-0001
    claim: Grazing brings flowering forward.
    claim_type: empirical
    contestable: true
    anchor: {exact: brings flowering forward}
    key: ash2020
    doi: 10.1234/orchids
    locator: {section: Results}
    quote: Orchids flowered 11 days earlier on the grazed plots.
    quote_hash: sha256-n2:0892a0d5019f51e4f6f158778332916d48ae37c0ad4c2e184694c082676558cc
    relation: supports
    justification: It compares both treatments.
    retrieved_via: pdf
    provenance: {by_type: human, by: The author, date: "2026-03-02"}

refs.bib: |
  @article{ash2020,
    author = {Ash, Ada},
    title = {Grazing and the flowering of marsh orchids},
    journal = {Meadow Ecology},
    year = {2020},
    doi = {10.1234/orchids},
  }

sources/ash2020.txt: |
  Results

  Orchids flowered 11 days earlier on the grazed plots.

.ledger-lint/sentences: >
  {"version": 1, "ledger": "evidence.ledger.yaml", "record": "R-0001", "evidence": "792f9c643bce9f6a",
  "anchor": "699edb7c3601b894", "sentence": "Grazing brings flowering forward by 11 days."}

# What `ledger-lint verify` would write if these works had been looked up.
ledger-lint.lock: |
  {
    "version": 2,
    "identifiers": {
      "doi:10.1234/orchids": {"registry": "Crossref", "date": "2026-03-02", "work": {
        "identifiers": ["doi:10.1234/orchids"],
        "titles": ["Grazing and the flowering of marsh orchids"],
        "authors": ["Ash, Ada"],
        "years": [2020],
        "retracted": false,
        "venues": ["Meadow Ecology"]
      }},
      "doi:10.1234/walruses": {"registry": "doi.org", "date": "2026-03-02", "work": null}
    },
    "titles": {
      "walruses as pollinators of arctic meadows": {
        "date": "2026-03-02",
        "thorough": true,
        "answered": ["Crossref", "OpenAlex", "Europe PMC", "Semantic Scholar"],
        "works": []
      }
    }
  }

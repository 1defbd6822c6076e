bad-identifier:
  fails:
    - was: 'provenance: {by_type: human, by: The author, date: "2026-03-02"}'
      now: 'provenance: {by_type: human, by: The author, date: "2026-02-30"}'
  passes:
    - has: 'provenance: {by_type: human, by: The author, date: "2026-03-02"}'

claim-conflict:
  story: A second record has the same `claim_id` as the first.
  given:
    - &second-record
      hidden: true
      add: |-
        - id: R-0002
          claim_id: C-0002
          claim: Orchids like grazing.
          claim_type: background
          contestable: false
          contestable_reason: Every textbook says so.
          anchor: {exact: Grazing brings}
          key: ash2020
          doi: 10.1234/orchids
          relation: background
          retrieved_via: pdf
          provenance: {by_type: human, by: The author, date: "2026-03-02"}
    - has: |-
        claim_id: C-0001
        claim: Grazing brings flowering forward.
  fails:
    - {was: "claim_id: C-0002", now: "claim_id: C-0001"}
    - has: "claim: Orchids like grazing."
  passes:
    - {was: "claim_id: C-0002", now: "claim_id: C-0001"}
    - {was: "claim: Orchids like grazing.", now: "claim: Grazing brings flowering forward."}

derived-from:
  story: R-0002 records an analysis of your own, and the only other record is R-0001.
  given:
    - {file: fit.txt, add: "Mean shift: 11.2 days", hidden: true}
    - hidden: true
      add: |-
        - id: R-0002
          claim_id: C-0002
          claim: Our own plots agree.
          claim_type: empirical
          contestable: true
          anchor: {exact: by 11 days}
          key: fit
          quote: "Mean shift: 11.2 days"
          quote_hash: sha256-n2:e356559ba9b3c48099a7400c07c50d74df0cbc8987596310152163ed6562f989
          relation: supports
          justification: It is the fitted mean.
          retrieved_via: analysis_output
          provenance: {by_type: human, by: The author, date: "2026-03-02"}
          evidence_type: analysis_output
          analysis:
            report:
              path: fit.txt
              sha256: 56554e339b3934655a6f80ee002a836689b7fe7f1f1b08fb624b06f8c0e21614
              locator: line 1
  fails:
    - add: "  derived_from: [R-0007]"
  passes:
    - add: "  derived_from: [R-0001]"

duplicate-id:
  story: These are the first lines of two records.
  given:
    - *second-record
  fails:
    - has: "- id: R-0001"
    - {was: "- id: R-0002", now: "- id: R-0001"}
  passes:
    - has: "- id: R-0001"
    - has: "- id: R-0002"

hash-mismatch:
  story: The hash was made when the quote said "the grazed plots".
  given:
    - {run: rm -r sources, hidden: true}
  fails:
    - was: "quote: Orchids flowered 11 days earlier on the grazed plots."
      now: "quote: Orchids flowered 11 days earlier on all grazed plots."
  passes:
    - has: "quote: Orchids flowered 11 days earlier on the grazed plots."

hash-unsupported:
  fails:
    - was: &hash "quote_hash: sha256-n2:0892a0d5019f51e4f6f158778332916d48ae37c0ad4c2e184694c082676558cc"
      now: "quote_hash: sha256-n9:0892a0d5019f51e4f6f158778332916d48ae37c0ad4c2e184694c082676558cc"
  passes:
    - has: *hash

only-contrary-evidence:
  story: The claim has only this one record.
  fails:
    - {was: "claim: Grazing brings flowering forward.", now: "claim: Grazing delays flowering."}
    - {was: "relation: supports", now: "relation: contrasts"}
  passes:
    - has: "claim: Grazing brings flowering forward."
    - has: "relation: supports"

quote-focus:
  given:
    - has: "quote: Orchids flowered 11 days earlier on the grazed plots."
  fails:
    - add: "  quote_focus: eleven days earlier"
  passes:
    - add: "  quote_focus: 11 days earlier"

quote-from-memory:
  fails:
    - {was: "retrieved_via: pdf", now: "retrieved_via: memory"}
  passes:
    - has: "retrieved_via: pdf"

quote-in-notes:
  given:
    - has: "quote: Orchids flowered 11 days earlier on the grazed plots."
  fails:
    - was: "justification: It compares both treatments."
      now: "justification: They flowered 11 days earlier on the grazed plots."
  passes:
    - has: "justification: It compares both treatments."

check-weakened:
  story: These settings are new since the last commit.
  committed: true
  options: --since HEAD
  fails:
    - {file: ledger-lint.toml, add: "[rules]\nquote-not-found = \"off\""}
  passes:
    - {file: ledger-lint.toml, add: "[rules]\nwrong-page = \"error\""}

evidence-rewritten:
  committed: true
  options: --since HEAD
  fails:
    - run: ledger-lint update R-0001 contestable=false contestable_reason="It is well known."
  passes:
    - run: ledger-lint update R-0001 note="It is well known."

record-deleted:
  story: The sentence that R-0001 backed has been cut from the paper.
  committed: true
  options: --since HEAD
  given:
    - file: paper.md
      was: &sentence "Grazing brings flowering forward by 11 days [@ash2020]."
      now: We study orchids.
      hidden: true
  fails:
    - {run: rm evidence.ledger.yaml, hidden: true}
    - hidden: true
      add: 'ledger: {schema_version: "0.5.0", work: {title: Orchids, type: manuscript, location: paper.md}}'
    - add: "records: []"
  passes:
    - run: ledger-lint withdraw R-0001 --reason "The sentence was cut."

review-failed:
  story: A reviewer fills in the form from `ledger-lint review --records --form`.
  given:
    - &form {run: ledger-lint review --records --form > review.yaml, hidden: true}
    - &name {file: review.yaml, was: "by:", now: "by: A reader", hidden: true}
  fails:
    - {file: review.yaml, was: "  support:", now: "  support: misused"}
    - {file: review.yaml, was: "note:", now: "note: The study covers only orchids."}
    - &submit {run: ledger-lint review --submit review.yaml}
  passes:
    - {file: review.yaml, was: "  support:", now: "  support: faithful"}
    - *submit

review-stale:
  story: A reviewer has judged the record to be faithful. Then it is changed.
  given:
    - *form
    - *name
    - {file: review.yaml, was: "  support:", now: "  support: faithful", hidden: true}
    - {<<: *submit, hidden: true}
  fails:
    - run: ledger-lint update R-0001 relation=partially_supports
  passes:
    - run: ledger-lint update R-0001 note="Ask Ash for the raw data."

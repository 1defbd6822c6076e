copied-source-text:
  story: The ledger has been exported to `public.yaml`.
  given:
    - has: "quote: Orchids flowered 11 days earlier on the grazed plots."
    - {run: ledger-lint export public.yaml --level locator, hidden: true}
  fails:
    - {file: public.yaml, add: "# Orchids flowered 11 days earlier on the grazed plots."}
  passes:
    - {file: public.yaml, add: "# Ash found a large effect."}

private-missing:
  story: The ledger is private, and ledger-lint has written to it before.
  committed: true
  given:
    - &private {file: ledger-lint.toml, add: 'private = ["evidence.ledger.yaml"]', hidden: true}
    - &ignored {file: .gitignore, add: evidence.ledger.yaml, hidden: true}
    - &untracked {run: git rm --cached evidence.ledger.yaml, hidden: true}
    - {run: ledger-lint update R-0001 note=Checked, hidden: true}
  fails:
    - run: rm evidence.ledger.yaml
  passes:
    - run: rm evidence.ledger.yaml
    - run: ledger-lint restore

private-text-tracked:
  story: The ledger is private.
  committed: true
  options: --since HEAD
  given:
    - *private
    - *ignored
    - *untracked
    - {run: git add ., hidden: true}
    - {run: git commit -m "Keep the ledger private", hidden: true}
  fails:
    - {file: notes.txt, add: Orchids flowered 11 days earlier on the grazed plots.}
    - run: git add notes.txt
  passes:
    - {file: notes.txt, add: Ash found a large effect.}
    - run: git add notes.txt

private-tracked:
  committed: true
  given:
    - {<<: *private, hidden: false}
  fails:
    - run: git add evidence.ledger.yaml
  passes:
    - {<<: *untracked, hidden: false}
    - {<<: *ignored, hidden: false}

public-quote:
  given:
    - {file: ledger-lint.toml, add: 'public = ["public.yaml"]'}
  fails:
    - run: cp evidence.ledger.yaml public.yaml
  passes:
    - run: ledger-lint export public.yaml --level masked
    - {file: public.yaml, has: 'quote: "Orchids flowered … grazed plots."'}

stale-export:
  given:
    - run: ledger-lint export public.yaml --level locator
  fails:
    - run: ledger-lint update R-0001 relation=partially_supports
  passes:
    - run: ledger-lint update R-0001 relation=partially_supports
    - run: ledger-lint export public.yaml --force

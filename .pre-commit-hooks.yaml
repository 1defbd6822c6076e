# Both hooks look at the whole project on every commit: pre-commit passes no deleted files, and a
# change to the manuscript alone can break a ledger. `verbose` keeps warnings visible.
- id: ledger-lint
  name: ledger-lint
  description: Check evidence ledgers against the manuscript, the sources and the last commit.
  entry: ledger-lint hook
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: ledger-lint-fix-hashes
  name: ledger-lint (fix hashes)
  description: Recompute quote hashes, then check. Stops the commit if it overwrote a hash.
  entry: ledger-lint hook --fix-hashes --fail-on-overwrite
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

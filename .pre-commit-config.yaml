# These use the tools of the active environment; see docs/CONTRIBUTING.md.
repos:
  - repo: local
    hooks:
      - {id: ruff-check, name: ruff check, entry: ruff check --fix, language: system, types: [python]}
      - {id: ruff-format, name: ruff format, entry: ruff format, language: system, types: [python]}
      - {id: mypy, name: mypy, entry: mypy, language: system, types: [python], pass_filenames: false}
      - {id: layers, name: import-linter, entry: lint-imports, language: system, types: [python], pass_filenames: false}
      - {id: examples, name: ledger-lint, entry: ledger-lint examples, language: system, always_run: true, pass_filenames: false}

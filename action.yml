name: ledger-lint
description: Check evidence ledgers against the manuscript, the sources and the registries.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files or folders to lint, one a line.
    default: "."
  public:
    description: >-
      `true` treats every ledger as public, except `private` ones. `auto` fails on tracked quotes,
      sources and private pages when the repository is public. `false` is for those who may publish them.
    default: auto
  strict:
    description: Fail on warnings too, and when no ledger is found.
    default: "false"
  require:
    description: Rules, with commas between them, for which "not checked" is an error.
    default: ""
  config:
    description: A settings file to use instead of the project's own.
    default: ""
  sarif-file:
    description: Also write the findings to this SARIF file.
    default: ""
  python:
    description: >-
      The Python interpreter, 3.11 or later, that builds the Action's own environment. By default, the first
      on the path or in the runner's tool cache.
    default: ""
  verify:
    description: Ask the citation registries afresh, instead of trusting the committed lock file.
    default: "false"

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.lint.outputs.warnings }}
  not-checked:
    description: The number of "not checked" entries.
    value: ${{ steps.lint.outputs.not-checked }}
  ledgers:
    description: The number of ledgers.
    value: ${{ steps.lint.outputs.ledgers }}
  records:
    description: The number of records.
    value: ${{ steps.lint.outputs.records }}

runs:
  using: composite
  steps:
    - name: Install ledger-lint in an environment of its own
      shell: bash
      env:
        INPUT_PYTHON: ${{ inputs.python }}
      run: |
        candidates=(python3 python python3.14 python3.13 python3.12 python3.11)
        # The runner's tool cache has Python/VERSION/ARCH, and beside it a marker once that is whole.
        for marker in "${RUNNER_TOOL_CACHE//\\//}"/Python/3.*/{arm64,x64}.complete; do
          candidates+=("${marker%.complete}/bin/python" "${marker%.complete}/python.exe")
        done
        if [ -n "$INPUT_PYTHON" ]; then candidates=("$INPUT_PYTHON"); fi
        is_fit='import sys, importlib.util as modules
        sys.exit(sys.version_info < (3, 11) or not any(map(modules.find_spec, ("pip", "ensurepip"))))'
        for python in "${candidates[@]}" ""; do
          if { "$python" -I -c "$is_fit"; } >/dev/null 2>&1; then break; fi
        done
        if [ -z "$python" ]; then
          echo "::error::ledger-lint needs Python 3.11 or later, with pip. Name one in the input 'python'."
          exit 2
        fi
        "$python" -I "$GITHUB_ACTION_PATH/ledger_lint/cli/action_install.py" "$RUNNER_TEMP/ledger-lint"

    - name: Lint
      id: lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_PUBLIC: ${{ inputs.public }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_VERIFY: ${{ inputs.verify }}
      run: |
        python="$RUNNER_TEMP/ledger-lint/bin/python"
        if [ ! -e "$python" ]; then python="$RUNNER_TEMP/ledger-lint/Scripts/python.exe"; fi
        "$python" -I -B -X utf8 -m ledger_lint.cli.action

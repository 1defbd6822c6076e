"""One module a stage: `check(project)` loads what a rule family needs and runs it."""

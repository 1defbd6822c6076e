"""What looks like a citation and was not read. It is counted, so that a pass does not seem to cover it."""

IN_CODE = "in code or its data"
IN_FORMULA = "in a formula"
IN_HIDDEN_TEXT = "in text that is hidden or struck out"
IN_SETTINGS = "in settings"
BY_COMMAND = "made by a command that cannot be followed"
BY_MANAGER = "in a link or field whose works cannot be told"
TYPED = "typed as text"

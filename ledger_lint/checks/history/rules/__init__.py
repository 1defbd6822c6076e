"""Pure functions from loaded things to problems, each rule with its manual."""

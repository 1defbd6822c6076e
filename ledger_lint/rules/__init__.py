"""Pure functions from loaded things to problems, with each rule's manual beside them."""

"""The page that `ledger-lint open` serves on this computer."""

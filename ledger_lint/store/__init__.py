"""The write path: every change to a ledger goes through `store.write`."""

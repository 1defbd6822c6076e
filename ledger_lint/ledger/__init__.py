"""The ledger format: records, schemas, hashes, export levels, and recognising our files."""

"""Merging ledgers record by record, by hand or as git's merge driver."""

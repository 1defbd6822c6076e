"""The bibliography formats."""

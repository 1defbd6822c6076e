"""Runs the checks that a project's settings select, and makes the report."""

"""Finds files, loads each once, runs the rules and applies settings."""

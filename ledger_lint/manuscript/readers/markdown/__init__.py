"""Markdown with Pandoc or MyST citations, and the projects and notebooks built on it."""

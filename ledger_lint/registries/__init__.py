"""What the citation registries say about a cited work, and the tier that follows from it."""

"""Whether a quote stands in its source, exactly, and what stands around it."""

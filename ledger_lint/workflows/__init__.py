"""Jobs of several steps that both doors offer."""

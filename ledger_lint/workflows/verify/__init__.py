"""Looking references up in the registries."""

"""Whether a locator names the place where its quote stands."""

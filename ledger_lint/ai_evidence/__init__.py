"""The AI Evidence format: signatures, selectors, and conversion to and from records."""

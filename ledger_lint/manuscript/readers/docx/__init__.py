"""Word documents, with the fields that reference managers leave in them."""

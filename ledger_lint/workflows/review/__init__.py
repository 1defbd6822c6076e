"""The review loop: hand out the packet, take the answers, say what is next."""

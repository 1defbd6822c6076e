"""Asking a service over HTTP: pacing, retries, limits and the address guard."""

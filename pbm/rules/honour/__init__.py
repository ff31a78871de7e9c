"""Cause, votes, terms, seconds, and what a duel does for a man's name (sections 3 to 6)."""

"""The roster of a running game: changing it now or for next month, and what it has been."""

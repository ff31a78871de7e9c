"""One bout, with sword or pistol (sections 7 and 8)."""

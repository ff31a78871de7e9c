"""Which man, lady or place a name means."""

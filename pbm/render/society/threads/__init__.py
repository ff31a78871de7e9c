"""The threads that society offers the town column, found in the public history alone."""

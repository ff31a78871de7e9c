"""The last stage: refusing what the rules forbid, and warning of what is probably unmeant."""

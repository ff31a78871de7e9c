"""The gym, the fencing schools and their instructors (section 9)."""

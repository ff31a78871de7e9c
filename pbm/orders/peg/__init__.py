"""Matching words against the rules in grammar/."""

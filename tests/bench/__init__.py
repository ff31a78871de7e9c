"""Measurements too slow for the suite."""

"""The second stage: what each line and sentence says."""

"""What is told and printed of the court."""

"""What society adds to the roster: its columns, its warnings, and the dice for a new man."""

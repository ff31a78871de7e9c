"""What the court adds to the roster: its columns, and what follows from giving an office."""

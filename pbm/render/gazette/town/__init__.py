"""The news that is not duels: the town week by week, the front, and the year."""

"""Society played by stock styles, to see what its house rules make of each."""

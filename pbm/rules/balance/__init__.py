"""Society and the court played by stock styles, to see what the house rules make of each."""

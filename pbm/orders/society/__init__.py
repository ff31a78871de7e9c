"""How the orders of society are read. `chapter` lists all that it adds."""

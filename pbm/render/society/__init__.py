"""How society is told: in the paper, on the site and in private reports."""

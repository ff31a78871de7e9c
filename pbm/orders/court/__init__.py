"""How the court's orders are read and written."""

"""The ladder, clubs, ladies, the army, the war and money (sections 11 to 17)."""

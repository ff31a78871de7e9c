"""The court: renown, favours and offices (sections 18 to 20)."""

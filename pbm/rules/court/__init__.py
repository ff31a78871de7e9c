"""The court: renown, favours, offices, the season, the campaign and heirs (sections 18 to 23)."""

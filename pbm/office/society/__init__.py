"""What the office does only for society: forecasts for players, and switching it on or off."""

"""What the office does only for society and its court: forecasts, and switching them on or off."""

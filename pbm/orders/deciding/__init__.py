"""The third stage: whether each order is obeyed, offered or neither."""

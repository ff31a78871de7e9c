"""The likeliest orders in a sentence that the grammar does not account for. They are only offered."""

"""The likeliest orders in a sentence that the grammar cannot read whole. They are only offered."""

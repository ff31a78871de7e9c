"""The first stage: a letter, however it was laid out, as plain lines. It starts at `splitting`."""

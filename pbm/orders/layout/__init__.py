"""The first stage: a letter, however it was laid out, as paragraphs of lines."""

"""Makes the answer key of a console program, by typing at it."""

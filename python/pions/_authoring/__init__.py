"""Makes an exercise of a teacher's answer. The reference is run once, into an answer key."""

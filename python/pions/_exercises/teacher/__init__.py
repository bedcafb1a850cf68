"""Judges a teacher's own exercise, by the answer key that `_authoring` made of it."""

"""Finds cases for a reference, and measures how many mistakes they catch."""

"""Finds the fewest small edits that make wrong work right, or else the lines to suspect."""

"""Establishes that a function is blind to colours, so that one pair decides its whole pattern."""

"""Tells who is who: the people of a list, their copies, and the adjustments that name them."""

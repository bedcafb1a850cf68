"""Parses, slices and edits students' source. Nothing here runs it."""

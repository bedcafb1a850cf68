"""Parses and indexes students' source. Nothing here runs it."""

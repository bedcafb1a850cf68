"""Confined processes in which students' code runs."""

"""Runs a student's code under limits. It holds no expected answer."""

"""Tries a student's work through a host, and judges the plain data that comes back."""

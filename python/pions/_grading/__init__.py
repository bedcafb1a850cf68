"""Grades one student's work: finds what does each exercise, judges it and marks it."""

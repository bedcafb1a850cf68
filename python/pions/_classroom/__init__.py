"""Grades a class: copies are found, read, run, judged, marked, then rendered."""

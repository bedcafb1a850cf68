"""The exercises: for each, its cases and the judging of their outcomes."""

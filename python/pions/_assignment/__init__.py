"""The assignment: what is graded, under which rules, and its file."""

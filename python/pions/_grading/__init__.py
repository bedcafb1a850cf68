"""The assignment, the grading of one function or one file, and its report."""

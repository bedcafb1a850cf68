"""The students' page: one file with the statement, an editor, and Python."""

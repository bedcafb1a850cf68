"""What a teacher hands out: the statement, a starter file and a notebook, from one assignment."""

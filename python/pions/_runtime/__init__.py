"""The student's side: runs their code under limits, and holds no expected answer."""

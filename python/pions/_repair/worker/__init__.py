"""The student's side of repair. It tries edits, and judges none."""

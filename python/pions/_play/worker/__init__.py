"""The student's side of playing. It runs games, and judges none."""

"""Judging one function. `verifier` and class grading differ only in where the function runs.

examine ── requests ──▶ runner ──▶ session ──▶ guard ──▶ the student's function
   └─ plain outcomes ─▶ exercise ─▶ Result ─▶ render
"""

"""Every word list and threshold by which the grader guesses, each with its reason.

They were set on beginners' programs: run `benches/public.py` before and after changing one.
Limits on time, size and work stay beside the code that they bound.
"""

"""The plain data that every stage shares: the rules, and the result of an exercise."""

"""What both games show and ask: pegs, boards, tables, prompts and the widgets' base."""

"""French wording, the terminal, and text as people type or save it."""

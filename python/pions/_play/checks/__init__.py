"""Plays a program out, and checks what it must do."""

"""Loads a copy's files for their functions, without playing its game."""

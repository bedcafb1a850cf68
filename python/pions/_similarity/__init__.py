"""Finds copies that resemble each other. It neither runs nor parses them, and changes no mark."""

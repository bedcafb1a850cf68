"""Learns how a program is played: its menus, how a guess is typed, and its secret."""

"""Subcommands. Each public module defines a click `command`; `best_move.py` is `best-move`."""

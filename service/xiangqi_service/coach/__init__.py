"""Hints that teach: explanations, game review and the mate solver."""

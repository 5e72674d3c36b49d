"""Image and plane-geometry helpers that know nothing of the game.

The prefix keeps a user's own `imaging.py` from shadowing this package.
"""

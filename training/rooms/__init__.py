"""Whole pictures of boards in rooms, painted far to near. They teach where a board is."""

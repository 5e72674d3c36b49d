"""Seeing over time: stillness, hands, the hole, and the paths of a shot."""

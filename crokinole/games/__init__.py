"""Stored games. Only `photo_round` needs OpenCV."""

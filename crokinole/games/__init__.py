"""Stored games, and the services that change them. Only `photo_round` needs OpenCV."""

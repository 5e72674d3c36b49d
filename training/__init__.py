"""Generates pictures of boards and trains the disc network on them. Not installed."""

"""Stored club nights. `organiser` changes them, `report` shows one, and `export` publishes."""

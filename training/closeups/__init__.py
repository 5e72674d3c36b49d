"""Ray-traced close-ups of discs, of the hole, and of what passes for a disc."""

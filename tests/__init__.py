"""The specification, mirroring the source. Helpers are in `tests.support`."""

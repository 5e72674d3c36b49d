"""The half of live play that reasons, with no pixels. Start at `tracker.Tracker`."""

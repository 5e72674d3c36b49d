"""A club night: who plays whom, when and where. Start at `schedule.plan`."""

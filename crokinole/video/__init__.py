"""A video worth sharing: what was watched, with its sound and a scoreboard."""

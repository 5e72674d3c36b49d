"""A video worth sharing: what was watched, with its sound and a scoreboard.

`recording` takes the frames and the announcements. `overlay` draws on each frame, with the
scoreboard from `scorebug`; `highlights` chooses what to keep; `ffmpeg` writes the files.
"""

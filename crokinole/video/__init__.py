"""A video worth sharing: what was watched, with its sound and a scoreboard.

`recording` takes frames, and what to draw on each: from `annotation` while they are watched, or
afterwards from `final`, which has its `cues` from the stored game. `overlay` draws, with the
scoreboard from `scorebug`; `highlights` chooses what to keep; `ffmpeg` writes the files.
"""

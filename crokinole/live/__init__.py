"""Following a game from a camera, a stream or a video.

    sources -> watch (the frame loop) -> session -> rounds -> scorekeeper -> the games file

A `session` has `vision` turn frames into events, and hands those and people's `commands` to its
table's `rounds`, which outlast it in a `table_log`. After each change it publishes a `view`, from
which `reports`, `scoreboard`, `speech` and `aiming` make what the screens show. `cameras` holds a
server's sessions and their `claims`, and `uploads` scores videos that come from a phone.
"""

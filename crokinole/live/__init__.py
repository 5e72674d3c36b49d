"""Following a game from a camera, a stream or a video."""

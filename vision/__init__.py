"""From a picture and its calibration to discs, and to what stays in doubt. No sentences.

For a photo, start at `detect.detect` and `reading.read_position`; for a video, at
`live.watcher.Watcher`. docs/method.md walks through the stages.
"""

"""From frames to rests, hands, shots and 20s. Start at `watcher.Watcher`.

Pictures and masks in this package are on `rectified.GRID`, unless they are called frames.
A contrast is a difference of log intensities, in per cent.
"""

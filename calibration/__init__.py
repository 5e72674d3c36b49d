"""From a picture to where the board is: its rings, hole, pegs and edge, and the camera.

Start at `find.calibrate`. docs/method.md walks through the stages.
"""

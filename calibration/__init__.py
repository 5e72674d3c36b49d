"""From a picture to where the board is: rings, camera and lens."""

"""From a picture and its calibration to discs; over time, to rests, hands and shots."""

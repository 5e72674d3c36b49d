"""From observations of moving discs to what a shot struck. Nothing here touches a pixel.

Start at `recognise.is_a_shot` and `record.record_shot`.
"""

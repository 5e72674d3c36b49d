"""From observations of moving discs to what a shot struck. Nothing here touches a pixel."""

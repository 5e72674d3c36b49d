"""Squares of the rectified view, with ray-cast discs and pegs. They teach where discs are."""

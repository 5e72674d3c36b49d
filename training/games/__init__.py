"""A whole board in play, with discs that move and the people who move them."""

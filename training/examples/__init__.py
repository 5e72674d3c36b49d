"""From a stored scene to what one network learns from: its input planes, and their labels.

Each `example` is a named tuple whose first field is the planes, made by the very function that
the product uses. The others are what that network's `loss_of` takes, in order.
"""

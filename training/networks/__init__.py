"""What the five training scripts share: layers, losses, the optimiser and the loop."""

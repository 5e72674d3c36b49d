"""What the six training scripts share: layers, losses, the optimiser and the loop."""

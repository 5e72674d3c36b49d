"""Runs the project's small networks, which `training/` rebuilds."""

import threading
from pathlib import Path

import cv2
import numpy as np

_per_thread = threading.local()  # a cv2.dnn.Net keeps its buffers, so threads cannot share one


def run_network(weights: Path, batch: np.ndarray) -> np.ndarray:
    networks = vars(_per_thread)
    if weights.name not in networks:
        networks[weights.name] = cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), "u1"))
    networks[weights.name].setInput(batch)
    return np.array(networks[weights.name].forward())


def contrast_planes(contrast: np.ndarray) -> np.ndarray:
    """(3, ...) lightness and two hues from (..., 3) differences of log intensity."""
    blue, green, red = contrast[..., 0], contrast[..., 1], contrast[..., 2]
    planes = np.stack([6 * green, 9 * (blue - green), 9 * (red - green)])
    return planes / np.sqrt(1 + np.abs(planes))  # so that faint things count beside black ones

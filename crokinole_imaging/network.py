"""Runs the project's small networks, which `training/` rebuilds."""

import threading
from pathlib import Path

import cv2
import numpy as np

_CONTRAST_MIX = np.array([[0, 6, 0], [9, -9, 0], [0, -9, 9]], np.float32)
_per_thread = threading.local()  # a cv2.dnn.Net keeps its buffers, so threads cannot share one


def run_network(weights: Path, batch: np.ndarray) -> np.ndarray:
    networks = vars(_per_thread)
    if weights.name not in networks:
        networks[weights.name] = cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), "u1"))
    networks[weights.name].setInput(batch)
    return np.array(networks[weights.name].forward())


def contrast_planes(contrast: np.ndarray) -> np.ndarray:
    """(3, ...) lightness and two hues from (..., 3) differences of log intensity."""
    mixed = _CONTRAST_MIX @ contrast.reshape(-1, 3).T.astype(np.float32, copy=False)
    # Strong contrasts are compressed, so that faint things count beside black ones.
    scale = np.abs(mixed)
    scale += 1
    mixed /= np.sqrt(scale, out=scale)
    return mixed.reshape(3, *contrast.shape[:-1])

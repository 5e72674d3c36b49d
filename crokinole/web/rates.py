"""Limits on how often one device may ask."""

import time
from collections import Counter

from fastapi import Depends, HTTPException, Request, params

WINDOW_S = 5
CHANGES_PER_SECOND = 5  # more than a person can tap
POLLS_PER_SECOND = 50  # a screen makes under 10, and a computer may show several


def at_most(per_second: int) -> params.Depends:
    """A dependency for routes, which then share the limit. It is counted over five seconds."""
    counts: Counter[str] = Counter()
    window = 0

    async def count(request: Request) -> None:
        nonlocal window
        current_window = int(time.monotonic() / WINDOW_S)
        if window != current_window:
            window = current_window
            counts.clear()
        peer = request.client.host if request.client else ""
        counts[peer] += 1
        if counts[peer] > per_second * WINDOW_S:
            raise HTTPException(429, f"That is over {per_second} a second. Wait a few seconds.")

    return Depends(count)

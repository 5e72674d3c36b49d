"""The scoreboard and the caption on a video."""

import pytest
from PIL import Image, ImageDraw

from crokinole.video.scorebug import draw_caption


@pytest.mark.parametrize("size_wh", [(1280, 720), (720, 1280), (180, 320)])
def test_a_caption_stays_inside_any_frame(size_wh):
    layer = Image.new("RGBA", size_wh)
    draw_caption(ImageDraw.Draw(layer), size_wh, f"Foul by {'W' * 90}: " + "a miss, " * 40)
    left, top, right, bottom = layer.getbbox()
    assert 0 < left < right < size_wh[0]
    assert size_wh[1] / 2 < top < bottom < size_wh[1]

"""The scoreboard and the caption on a video."""

import unicodedata

import pytest
from PIL import Image, ImageDraw

from crokinole.video.scorebug import draw_caption

TJE = (0x1C89, 0x1C8A)  # Unicode 16 added this letter after the font was made


@pytest.mark.parametrize("size_wh", [(1280, 720), (720, 1280), (180, 320)])
def test_a_caption_stays_inside_any_frame(size_wh):
    layer = Image.new("RGBA", size_wh)
    draw_caption(ImageDraw.Draw(layer), size_wh, f"Foul by {'W' * 90}: " + "a miss, " * 40)
    left, top, right, bottom = layer.getbbox()
    assert 0 < left < right < size_wh[0]
    assert size_wh[1] / 2 < top < bottom < size_wh[1]


def drawn(caption):
    layer = Image.new("RGBA", (280, 280))
    draw_caption(ImageDraw.Draw(layer), layer.size, caption)
    return layer.tobytes()


@pytest.mark.parametrize("alphabet", ["LATIN", "GREEK", "CYRILLIC"])
def test_no_letter_of_a_name_is_drawn_as_a_box(alphabet):
    """Up to Greek Extended. Past it are signs, and letters that only scholars use."""
    letters = [chr(code) for code in range(0x2000) if chr(code).isalpha() and code not in TJE]
    letters = [letter for letter in letters if unicodedata.name(letter).startswith(alphabet)]
    box = drawn("\ue000")  # for private use, so in no font
    assert len(letters) > 250
    assert [letter for letter in letters if drawn(letter) == box] == []

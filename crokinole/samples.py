"""Where the bundled renders are: beside this package, in a clone and in an installed wheel."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "sample_images"
PHOTO = FOLDER / "angled.jpg"
CLIP = FOLDER / "round.mp4"
CLIP_DISCS = 4  # a side

"""The bundled renders."""

from crokinole.installation import ROOT

FOLDER = ROOT / "sample_images"
PHOTO = FOLDER / "angled.jpg"
CLIP = FOLDER / "round.mp4"
CLIP_DISCS = 4  # a side

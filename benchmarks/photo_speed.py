"""What a 12-megapixel JPEG costs: by stage, in a batch against `cv2.imread`, and from cold."""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from benchmarks.measure import run_command, timed
from calibration.find import calibrate
from crokinole import samples
from crokinole.photo import read_photo
from vision.detect import detect
from vision.reading import read_position
from vision.sides import sort_into_sides
from vision.survey import survey

PHONE_PX = 4032
SENSOR_NOISE = 3.0  # with it, the files are about 3 MB, as a phone's are


def phone_photos(folder: Path) -> list[Path]:
    rng, paths = np.random.default_rng(0), []
    for sample in sorted(samples.FOLDER.glob("*.jpg")):
        bgr = cv2.imread(str(sample))
        zoom = PHONE_PX / max(bgr.shape)
        large = cv2.resize(bgr, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        noisy = large + SENSOR_NOISE * rng.standard_normal((*large.shape[:2], 1), np.float32)
        paths.append(folder / sample.name)
        cv2.imwrite(
            str(paths[-1]), noisy.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 92]
        )
    return paths


def stage_times_s(path: Path) -> dict[str, float]:
    read_s, photo = timed(read_photo, path)
    calibrate_s, board = timed(calibrate, photo.bgr)
    detect_s, _ = timed(detect, photo.bgr, board.camera)
    survey_s, seen = timed(survey, photo.bgr, board)
    score_s, _ = timed(lambda: read_position(seen, sort_into_sides(seen)).sides)
    return {
        "cv2.imread": timed(cv2.imread, str(path))[0],
        "read": read_s,
        "calibrate": calibrate_s,
        "find discs": detect_s,
        "measure discs": survey_s - detect_s,
        "sort and score": score_s,
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = phone_photos(Path(folder))
        runs = [stage_times_s(path) for path in paths * 3]
        stages_s = {stage: float(np.median([run[stage] for run in runs])) for stage in runs[0]}
        print(f"{np.mean([path.stat().st_size for path in paths]) / 1e6:.1f} MB a photo")
        for stage, seconds in stages_s.items():
            print(f"{stage:15} {1000 * seconds:5.0f} ms")
        cold_s, cold_mb = min(run_command("score", paths[0], "--json") for _ in range(3))
        print(f"cold start: {cold_s:.2f} s, {cold_mb:.0f} MB")
        for count in (20, 200):
            seconds, peak_mb = run_command("score", *(paths * count)[:count], "--json")
            each_s = (seconds - cold_s) / (count - 1)
            ratio = each_s / stages_s["cv2.imread"]
            print(f"{count}: {1000 * each_s:.0f} ms each, {ratio:.2f}x imread, {peak_mb:.0f} MB")


if __name__ == "__main__":
    main()

"""The JPEG quality of a phone's frames follows the bit rate and the network."""

import pytest

AFTER_FRAMES = """async ([frames, mbitPerSecond, isDropping]) => {
    const meter = (await import("/static/quality.js")).qualityMeter();
    const jpeg = { size: (mbitPerSecond * 1e6) / 8 / 30 };
    for (let n = 0; n < frames; n++) meter.count(jpeg, isDropping);
    return meter.quality;
}"""


def test_it_steps_towards_the_bit_rate_and_stays_within_its_limits(serve, visit):
    page = visit(serve().url)
    for frames, mbit_per_s, is_dropping, quality in (
        (9, 20, False, 0.5),
        (10, 20, False, 0.46),
        (10, 5, False, 0.54),
        (10, 5, True, 0.46),
        (500, 12.5, False, 0.5),
        (500, 20, False, 0.3),
        (500, 5, False, 0.8),
    ):
        case = [frames, mbit_per_s, is_dropping]
        assert page.evaluate(AFTER_FRAMES, case) == pytest.approx(quality), case

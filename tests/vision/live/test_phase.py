import pytest

from vision.live.phase import Cues, Phase, next_phase


@pytest.mark.parametrize("phase", Phase)
def test_only_a_reading_leads_to_rest_and_a_lost_view_overrides_all(phase):
    assert (next_phase(phase, Cues()) is Phase.AT_REST) == (phase is Phase.AT_REST)
    assert next_phase(phase, Cues(change=True)) is Phase.MOVING
    assert next_phase(phase, Cues(hand=True, change=True)) is Phase.HAND
    assert next_phase(phase, Cues(has_background=False, hand=True)) is Phase.FIRST_LOOK
    assert next_phase(phase, Cues(in_view=False, has_background=False)) is Phase.NO_VIEW

"""A shot's record, reasoned from the board before and after it and the observations between."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.spatial.distance import cdist

from crokinole_imaging.geometry import lengths
from scoring.shots import Contact, Path, ShotRecord, Struck
from scoring.values import PEG_RADIUS_MM
from vision.shots.evidence import ShotEvidence, bases_of, recorded_point
from vision.shots.first_contact import (
    UNKNOWN_CONTACT,
    FirstContact,
    contact_by_the_outcome,
    first_contact,
)
from vision.shots.flick import origin_on
from vision.shots.paths import paths_of
from vision.shots.runs import SPEED_OBSERVATIONS, bends_in, straightened
from vision.shots.tracks import Track, Waypoint, extend_tracks, speed_mm_s, velocity_mm_s

SPEED_ERROR_FACTOR = 1.2  # no disc goes faster than the flick, as that was measured, by more
BEND_ERROR_MM = 6.0
NUDGE_MM = 3.0  # a disc that passed this near to another may have touched it
DYING_MM_S = 500.0  # and one this slow would hardly have moved it
LEG_SAMPLES = 5


def bare_record(evidence: ShotEvidence, color: str, time_s: float) -> ShotRecord:
    """Of a shot that cannot be judged."""
    return ShotRecord(
        time_s,
        color,
        evidence.before,
        paths=(Path(color), *(Path(disc.color) for disc in evidence.moved)),
        after=evidence.after,
        first_contact_known=False,
        all_moves_known=False,
    )


def record_shot(evidence: ShotEvidence, color: str, time_s: float) -> ShotRecord:
    """`time_s` stands in for the time of the flick if that was not seen."""
    flick = straightened(evidence.shot_discs_run)
    shot_disc, first, origin_mm = Track(color, []), UNKNOWN_CONTACT, None
    if flick:
        origin, speed = _origin_of(flick, evidence.before.rings.radii_mm[2])
        time_s, origin_mm = origin.time_s, recorded_point(origin.xy_mm)
        shot_disc = Track(color, [origin, *flick], SPEED_ERROR_FACTOR * speed)
        if not evidence.is_partly_hidden:
            first = first_contact(flick, color, evidence)
    elif evidence.set_up_mm is not None:
        origin_mm = recorded_point(evidence.set_up_mm)
        if not evidence.is_partly_hidden:
            first = contact_by_the_outcome(evidence, color)

    struck = [
        Track(
            disc.color,
            [Waypoint(time_s, np.array(disc.xy_mm), error_mm=0.0)],
            shot_disc.top_speed_mm_s,
            not_before_s=evidence.left_s(disc),
            at_rest=True,
        )
        for disc in evidence.moved
    ]
    tracks = [shot_disc, *struck]
    if flick:
        extend_tracks(tracks, evidence.frames_after(flick[-1].time_s), evidence.frame_s)

    contacts = [first.contact] if first.contact else []
    return ShotRecord(
        time_s=max(time_s, 0.0),
        color=color,
        before=evidence.before,
        paths=paths_of(tracks, evidence),
        contacts=(*contacts, *_later_contacts(tracks, evidence, first)),
        after=evidence.after,
        pegs_mm=tuple(map(recorded_point, evidence.pegs_mm)),
        origin_mm=origin_mm,
        first_contact_known=first.known,
        all_moves_known=bool(flick)
        and not evidence.is_partly_hidden
        and not _may_have_nudged(tracks, evidence, color),
    )


def _origin_of(flick: Sequence[Waypoint], ring_mm: float) -> tuple[Waypoint, float]:
    """Where and when it left the shooting line, and how fast."""
    first = flick[0]
    velocity = velocity_mm_s(first, flick[:SPEED_OBSERVATIONS][-1])
    speed = float(lengths(velocity))
    xy_mm = origin_on(ring_mm, first.xy_mm, velocity / speed)
    time_s = first.time_s - float(lengths(first.xy_mm - xy_mm)) / speed
    return Waypoint(time_s, xy_mm, error_mm=0.0), speed


def _may_have_nudged(tracks: Sequence[Track], evidence: ShotEvidence, color: str) -> bool:
    """Whether a dying disc came near enough to an opposing one to touch it and hardly move it."""
    slow_legs_mm = [
        np.linspace(first.xy_mm, second.xy_mm, LEG_SAMPLES)
        for track in tracks
        for first, second in pairwise(track.points)
        if speed_mm_s(first, second) < DYING_MM_S
    ]
    dying_mm = np.vstack([bases_of(evidence.arrived), *slow_legs_mm])
    opposing_mm = bases_of(disc for disc in evidence.unmoved if disc.color != color)
    touching_mm = 2 * evidence.before.disc_radius_mm
    return bool((cdist(dying_mm, opposing_mm) < touching_mm + NUDGE_MM).any())


def _later_contacts(
    tracks: Sequence[Track], evidence: ShotEvidence, first: FirstContact
) -> list[Contact]:
    """In order of time: each other disc that moved, and each bend at a peg or the rail."""
    timed = [
        (evidence.left_s(disc), Contact(Struck.DISC, disc.xy_mm, disc.color))
        for disc in evidence.moved
        if disc is not first.disc
    ]
    touching_mm = evidence.before.disc_radius_mm + PEG_RADIUS_MM + BEND_ERROR_MM
    for bend in (bend for track in tracks for bend in bends_in(track)):
        if first.contact and lengths(bend.xy_mm - first.contact.xy_mm) < touching_mm:
            continue
        if lengths(bend.xy_mm) > evidence.before.rings.radii_mm[2]:
            timed.append((bend.time_s, Contact(Struck.RAIL, recorded_point(bend.xy_mm))))
        elif (lengths(evidence.pegs_mm - bend.xy_mm) < touching_mm).any():
            timed.append((bend.time_s, Contact(Struck.PEG, recorded_point(bend.xy_mm))))
    return [contact for _, contact in sorted(timed, key=lambda pair: pair[0])]

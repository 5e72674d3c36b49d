"""A shot's record, reasoned from the board before and after it and the observations between."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from scoring.position import Disc, Point, Position
from scoring.shots import Contact, Path, ShotRecord, Struck
from scoring.values import PEG_RADIUS_MM
from vision.shots.evidence import ShotEvidence
from vision.shots.first_contact import FirstContact, first_contact
from vision.shots.tracks import (
    Observation,
    Track,
    follow,
    origin_on,
    straightened,
    turns,
    velocity,
)

NUDGE_MM = 3.0
DYING_MM_S = 500.0
SAME_PLACE_MM = 25.0


def _point(xy_mm: np.ndarray) -> Point:
    return round(float(xy_mm[0]), 1), round(float(xy_mm[1]), 1)


def shooter_color(evidence: ShotEvidence) -> str | None:
    """The side that gained a disc, or else the colour that the flick looked."""
    gained = Counter(d.color for d in evidence.arrived) - Counter(d.color for d in evidence.moved)
    earliest = [seen for frame in evidence.frames for seen in frame]
    earliest = [seen for seen in earliest if seen.time_s < evidence.first_left_s][-1:]
    looked = Counter(seen.color for seen in evidence.shot_discs_run or earliest if seen.color)
    return next((color for color, _ in (gained or looked).most_common(1)), None)


def record_shot(evidence: ShotEvidence, color: str, time_s: float) -> ShotRecord:
    """`time_s` stands in for the time of the flick if that was not seen."""
    before, flick, moved = evidence.before, straightened(evidence.shot_discs_run), evidence.moved
    origin, first, speed = None, FirstContact(known=False), 5000.0
    if flick:
        motion = velocity(flick[0], flick[min(len(flick) - 1, 2)])
        speed = float(np.hypot(*motion))
        origin = origin_on(before.rings.radii_mm[2], flick[0].xy_mm, motion / speed)
        time_s = flick[0].time_s - float(np.hypot(*(flick[0].xy_mm - origin))) / speed
        if not evidence.is_partly_hidden:
            first = first_contact(flick, color, evidence)

    start = [] if origin is None else [Observation(time_s, origin, 0), *flick]
    tracks = [Track(color, start, top_speed_mm_s=1.2 * speed)]
    for disc in moved:
        left_s = evidence.left_at_s.get(disc.id, np.inf)
        resting = Observation(time_s, np.array(disc.xy_mm), 0)
        tracks.append(Track(disc.color, [resting], left_s, 1.2 * speed, at_rest=True))
    if flick:
        later = [frame for frame in evidence.frames if frame and frame[0].time_s > flick[-1].time_s]
        follow(tracks, later, evidence.frame_s)

    contacts = [first.contact] if first.contact else []
    contacts += _later_contacts(tracks, evidence, first)
    return ShotRecord(
        time_s=max(time_s, 0.0),
        color=color,
        before=before,
        paths=_paths(tracks, evidence),
        contacts=tuple(contacts),
        after=evidence.after,
        pegs_mm=tuple(map(_point, evidence.pegs_mm)),
        origin_mm=None if origin is None else _point(origin),
        first_contact_known=first.known,
        all_moves_known=bool(flick)
        and evidence.is_unobstructed
        and not _may_have_nudged(tracks, evidence, color),
    )


def _may_have_nudged(tracks: Sequence[Track], evidence: ShotEvidence, color: str) -> bool:
    """Whether a dying disc came near enough to an opposing one to touch it and hardly move it."""
    near_mm = [np.array(disc.xy_mm) for disc in evidence.arrived]
    for first, second in (pair for track in tracks for pair in pairwise(track.points)):
        if np.hypot(*velocity(first, second)) < DYING_MM_S:
            near_mm += list(np.linspace(first.xy_mm, second.xy_mm, 5))
    return any(
        np.hypot(*(place - other.xy_mm)) < 2 * evidence.before.disc_radius_mm + NUDGE_MM
        for other in evidence.unmoved
        if other.color != color
        for place in near_mm
    )


def _line_mm(board: Position) -> float:
    """How far from the middle a disc's centre is when it touches the shooting line."""
    return board.rings.radii_mm[2] - board.rings.line_width_mm / 2 - board.disc_radius_mm


def _later_contacts(
    tracks: Sequence[Track], evidence: ShotEvidence, first: FirstContact
) -> list[Contact]:
    timed = [
        (track.not_before_s, Contact(Struck.DISC, disc.xy_mm, disc.color))
        for track, disc in zip(tracks[1:], evidence.moved)
        if disc is not first.disc
    ]
    touching_mm = evidence.before.disc_radius_mm + PEG_RADIUS_MM + 6
    for time_s, xy_mm in (bend for track in tracks if track.points for bend in turns(track)):
        if first.contact and np.hypot(*(xy_mm - first.contact.xy_mm)) < touching_mm:
            continue
        if np.hypot(*xy_mm) > evidence.before.rings.radii_mm[2]:
            timed.append((time_s, Contact(Struck.RAIL, _point(xy_mm))))
        elif np.hypot(*(evidence.pegs_mm - xy_mm).T).min() < touching_mm:
            timed.append((time_s, Contact(Struck.PEG, _point(xy_mm))))
    return [contact for _, contact in sorted(timed, key=lambda pair: pair[0])]


def _furthest_before_returning_mm(track: Track, end_mm: np.ndarray, frame_s: float) -> float:
    """How far out a track got before it ran in again to `end_mm`; 0 if it never turned back."""
    reach_mm = np.array([np.hypot(*observation.xy_mm) for observation in track.points])
    furthest_mm = 0.0
    for index in range(1, len(reach_mm) - 2):
        here, back = track.points[index], track.points[index + 1 : index + 3]
        outward = velocity(track.points[index - 1], here)
        inward = velocity(*back)
        if outward @ here.xy_mm <= 0 or inward @ back[0].xy_mm > -60 * reach_mm[index + 1]:
            continue
        # It was seen this far out, or it vanished on its way out and reappeared on its way in.
        lost = back[0].time_s - here.time_s > 1.5 * frame_s
        ahead_mm = np.hypot(*(here.xy_mm + outward * frame_s))
        behind_mm = np.hypot(*(back[0].xy_mm - inward * frame_s))
        seen_mm = max(reach_mm[index], reach_mm[index + 1], lost * min(ahead_mm, behind_mm))
        if np.hypot(*end_mm) < seen_mm - 10:
            furthest_mm = max(furthest_mm, float(seen_mm))
    return furthest_mm


def _paths(tracks: Sequence[Track], evidence: ShotEvidence) -> tuple[Path, ...]:
    """Tie each disc that arrived to the track of its colour that ends nearest."""

    def apart_mm(track: Track, disc: Disc) -> float:
        return float(np.hypot(*(track.points[-1].xy_mm - disc.xy_mm))) if track.points else 1e3

    pairs = [(t, disc) for t in tracks for disc in evidence.arrived if t.color == disc.color]
    ends: dict[Track, Disc] = {}
    for track, disc in sorted(pairs, key=lambda pair: apart_mm(*pair)):
        if track not in ends and disc not in ends.values():
            ends[track] = disc
    paths = []
    for track in tracks:
        points = [_point(observation.xy_mm) for observation in track.points]
        end, furthest_mm = ends.get(track), 0.0
        if end and apart_mm(track, end) < SAME_PLACE_MM:
            furthest_mm = _furthest_before_returning_mm(
                track, np.array(end.xy_mm), evidence.frame_s
            )
        paths.append(
            Path(
                track.color,
                (*points, end.xy_mm) if end else tuple(points),
                end.xy_mm if end else None,
                sunk=bool(end and end.in_hole),
                came_back=furthest_mm > _line_mm(evidence.before) + 5,
                struck_rail=furthest_mm > evidence.before.rings.radii_mm[2],
            )
        )
    return tuple(paths)

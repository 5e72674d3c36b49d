"""Frames in, happenings out: shots, 20s and rests. It knows nothing of rounds or displays."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.follow import has_drifted
from scoring.events import Happening, Rest, Shot, Sunk, Tick
from scoring.position import Disc, Point, Position
from vision.live.backdrop import PLAIN_DISC, Backdrop, Change
from vision.live.episode import Episode, contrast_at
from vision.live.fittings import find_fittings
from vision.live.footage import Footage
from vision.live.hole import HoleWatch
from vision.live.lookout import STILL_FRAMES, Lookout, Stillness
from vision.live.memory import carry_over, learn_sides, remeasured
from vision.live.overhead import REACH_MM, SIZE_PX, around, grown, values_at
from vision.live.shot import record_shot, shooter_color
from vision.outline import sunk_logit
from vision.reading import hole_log_odds, read_position, with_room_for
from vision.shape import DiscShape
from vision.sides import SURE_LOG_ODDS, Palette, sort_into_sides
from vision.survey import Survey, survey

STILL_S = 0.25
LONG_STILL_S = 1.2  # before looking past what may be a hand, and before a closer look
GIVE_UP_S = 8.0  # what has not moved off the board by now is scored around
REACH_IN_MM = 235.0  # a shooter's fingers stay outside this
LOST_S = 1.5
QUICK_FRAMES = 5
_INNER = REACH_MM < REACH_IN_MM
_SCORING = REACH_MM < 285

NO_BOARD = "the board: aim the camera so that all three rings are in view"
SETTLING = "the discs to come to rest"
HAND = "a hand or an object to leave the board"


class Watcher:
    def __init__(
        self, colors: Sequence[str] | None = None, overhang_mm: float | None = None
    ) -> None:
        self.palette = Palette(dict.fromkeys(colors or ()), named_by_user=bool(colors))
        self.position = Position(colors=tuple(colors or ()), overhang_mm=overhang_mm)
        self.waiting_for: str | None = NO_BOARD
        self.rest_frame: np.ndarray | None = None
        self.replay: list[tuple[float, np.ndarray]] = []  # overhead views of the last shot
        self._lookout, self._stillness = Lookout(), Stillness()
        self._backdrop: Backdrop | None = None
        self._hole = HoleWatch(None)
        self._sunk: list[str] = []  # since the last rest
        self._hand_for_s = np.zeros(REACH_MM.shape, np.float32)
        self._time_s = self._frame_s = 0.0
        self._looked_at_s = self._steady_at_s = self._clear_at_s = -np.inf
        self._stirred = self._closer_look_due = False

    @property
    def calibration(self) -> Calibration | None:
        return self._lookout.board

    @property
    def lost(self) -> str | None:
        """What is waited for, if that is the board itself."""
        return NO_BOARD if self.waiting_for == NO_BOARD else None

    def see(self, bgr: np.ndarray, time_s: float) -> list[Happening]:
        self._frame_s, self._time_s = time_s - self._time_s, time_s
        if self.calibration and self.calibration.size_wh != bgr.shape[1::-1]:
            self._start_afresh()
        if not self.calibration:
            self._lookout.find(bgr, time_s)
        if not self.calibration:
            self.waiting_for = NO_BOARD
            return [Tick(busy=True)]
        view, level = self._lookout.overhead.look(bgr)
        if self._backdrop is None:
            return self._first_rest(bgr, level)
        change = self._backdrop.compare(level)
        if change.shaken and self._realigned(bgr):
            view, level = self._lookout.overhead.look(bgr)
            change = self._backdrop.compare(level)
        if change.shaken:
            self.waiting_for, self._stirred = NO_BOARD, True
            if time_s - self._steady_at_s > LOST_S:
                self._start_afresh()
            return [Tick(busy=True)]
        self._steady_at_s = time_s
        return self._follow(bgr, view, level, change)

    def _level(self, bgr: np.ndarray) -> np.ndarray:
        return self._lookout.overhead.level(self._lookout.overhead.view(bgr))

    def _start_afresh(self) -> None:
        """The view has changed too much to be compared with the last one."""
        self._lookout, self._backdrop = Lookout(), None
        self._stillness.restart()

    def _realigned(self, bgr: np.ndarray) -> bool:
        assert self._backdrop
        if not self._lookout.may_retry(self._time_s):
            return False
        self._episode.jolted = True
        self._stillness.restart()
        return self._lookout.find_again(bgr, self._time_s, self._backdrop.rest) is not None

    def _follow(
        self, bgr: np.ndarray, view: np.ndarray, level: np.ndarray, change: Change
    ) -> list[Happening]:
        assert self._backdrop and self.calibration
        time_s, episode, camera = self._time_s, self._episode, self.calibration.camera
        reached_in = np.count_nonzero(change.hand & _INNER) > 40
        episode.reached |= change.hand
        episode.reached_in_s += self._frame_s * reached_in
        if reached_in:
            episode.reach_times_s.append(time_s)
        self._hand_for_s = (self._hand_for_s + self._frame_s) * change.hand
        covering = bool(reached_in or values_at(change.hand, self._disc_middles()).any())
        if self.waiting_for == HAND and not covering:
            self._stillness.restart()  # the frames so far show the hand
        found = change.blobs
        in_play = np.hypot(*found[:, :2].T) < self.position.rings.radii_mm[2] - 20
        plain = in_play & (found[:, 2] > PLAIN_DISC) & (not covering)
        self._stillness.see(bgr, level, change.hand, found[plain, :2], time_s)
        if time_s - self._stillness.since_s < STILL_S:
            in_flight = found[:0] if reached_in else found
            episode.add(time_s, (bgr, view), camera, change, self._backdrop.empty, in_flight)
        happenings: list[Happening] = [
            *self._hole.see(
                change, time_s, lambda: sunk_logit(bgr, camera, episode.shape), self._color_in_hole
            )
        ]
        self._sunk += [happening.color for happening in happenings if isinstance(happening, Sunk)]

        if not self._stirred and (covering or in_play.any() or episode.left_at_s):
            self._stirred, self._stillness.since_s = True, time_s
        if time_s - self._looked_at_s > GIVE_UP_S:  # a hard shadow must not hide discs for good
            self._stirred |= bool((self._hand_for_s[_SCORING] > GIVE_UP_S).any())
        if not covering:
            self._clear_at_s = time_s
        elif self.waiting_for != HAND:
            self._looked_at_s = time_s
        self.waiting_for = HAND if covering else SETTLING if self._stirred else None
        still_s = time_s - max(self._stillness.since_s, self._looked_at_s if covering else -np.inf)
        if self._stirred and still_s >= (LONG_STILL_S if covering else STILL_S):
            happenings += self._rest(covering)
        elif self._closer_look_due and not self._stirred and still_s >= LONG_STILL_S:
            happenings += self._closer_look()
        return [*happenings, Tick(busy=self._stirred)]

    def _disc_middles(self) -> np.ndarray:
        assert self.calibration
        bases_mm = np.array([disc.xy_mm for disc in self.position.discs]).reshape(-1, 2)
        return DiscShape(self.position.disc_radius_mm).middle(self.calibration.camera, bases_mm)

    def _color_in_hole(self, levels: np.ndarray) -> str:
        tone = self._episode.tone_of(np.median(levels, 0))
        self.palette = with_room_for(self.palette, tone)
        return self.palette.ranked(tone)[0][1]

    def _read(self, seen: Survey) -> Position:
        """The discs on the surface: the hole has its own watch."""
        self.palette = learn_sides(self.palette, seen)
        seen = replace(seen, hole=replace(seen.hole, log_odds=-np.inf))
        return read_position(seen, self.palette, overhang_mm=self.position.overhang_mm)

    def _first_rest(self, bgr: np.ndarray, level: np.ndarray) -> list[Happening]:
        assert self.calibration
        time_s, self.waiting_for = self._time_s, SETTLING
        self._stillness.see(bgr, level, ~grown(_INNER, 10), np.zeros((0, 2)), time_s)
        if min(time_s - self._stillness.since_s, (time_s - self._looked_at_s) / 2) < STILL_S:
            return [Tick(busy=True)]
        frame, self._looked_at_s = self._stillness.mean_frame(QUICK_FRAMES), time_s
        if has_drifted(frame, self.calibration):
            self._start_afresh()
            return [Tick(busy=True)]
        seen = survey(frame, self.calibration)
        obstacle = _obstacle(seen)
        if (obstacle & _INNER).sum() > 60 and time_s - self._stillness.since_s < GIVE_UP_S:
            self.waiting_for = HAND
            return [Tick(busy=True)]
        self._lookout.use(seen.calibration)
        self._fittings = find_fittings(frame, seen.calibration)
        if not self.palette.seen:
            colors = self.position.colors or None
            self.palette = sort_into_sides(replace(seen, ditch_tones=np.zeros((0, 3))), colors)
        position = carry_over(self.position, self._read(seen), lambda _: False, lambda _: False)
        happenings: list[Happening] = []
        was, color = self._hole.color, None
        if hole_log_odds(seen.hole, self.palette) > 2 * SURE_LOG_ODDS:
            self.palette = with_room_for(self.palette, seen.hole.tone)
            color = self.palette.ranked(seen.hole.tone)[0][1]
            happenings += [Sunk(color)] * (color != was)
        self._hole = HoleWatch(color, sunk_logit(frame, seen.calibration.camera, seen.shape))
        self._backdrop = Backdrop(self._level(frame), self._footprints(seen))
        self._steady_at_s = time_s
        return [*happenings, self._settle(self._with_hole(position), frame, handled=True)]

    def _footprints(self, seen: Survey) -> np.ndarray:
        bases_mm = [sighting.xy_mm for sighting in seen.sightings if sighting.log_odds > 0]
        bases_mm += [np.zeros(2)] * (self._hole.color is not None)
        return around(seen.shape.middle(seen.calibration.camera, np.reshape(bases_mm, (-1, 2))), 28)

    def _with_hole(self, position: Position, color: str | None = None) -> Position:
        color = color or self._hole.color
        position = replace(
            position, colors=tuple(dict.fromkeys((*position.colors, *self.palette.tones)))
        )
        if color is None:
            return position
        same = [d for d in self.position.discs if d.in_hole and d.color == color and not self._sunk]
        disc = same[0] if same else Disc(position.last_id + 1, color, (0, 0), in_hole=True)
        return replace(position, discs=(*position.discs, disc), last_id=position.last_id + 1)

    def _settle(self, position: Position, frame: np.ndarray, *, handled: bool) -> Rest:
        assert self.calibration and self._backdrop
        self._closer_look_due = any(d.kind == "line" and not d.remark for d in position.doubts)
        self.position, self.rest_frame, self.waiting_for = position, frame, None
        self._stirred, self._sunk = False, []
        self._episode = Episode(position, self.calibration.camera, self._backdrop)
        return Rest(position, handled)

    def _rest(self, covering: bool) -> list[Happening]:
        assert self.calibration and self._backdrop
        time_s, backdrop, episode = self._time_s, self._backdrop, self._episode
        frame = self._stillness.mean_frame(2 if covering else QUICK_FRAMES)
        self._looked_at_s = time_s
        if not covering and has_drifted(frame, self.calibration):
            self._realigned(frame)
        level = self._level(frame)
        change = backdrop.compare(level)
        seen = survey(frame, self.calibration, may_rescale=False)
        obstacle = _parts_touching(change.hand, _obstacle(seen))
        waited_s = time_s - self._clear_at_s
        if covering and waited_s < GIVE_UP_S and (obstacle.any() or not change.is_shadow):
            return []
        # Until it has stayed for long, what the network calls a shadow may yet hide a disc.
        stays = _parts_touching(change.hand, self._hand_for_s > GIVE_UP_S)
        covered = grown(obstacle | (change.hand & ~stays), 20)
        camera, shape = self.calibration.camera, episode.shape

        def undisturbed(xy_mm: Point) -> bool:
            middle_mm = shape.middle(camera, np.array(xy_mm))
            limit = max(0.3 * contrast_at(backdrop.discs_contrast, middle_mm)[0], 0.8)
            return bool(contrast_at(change.from_rest, middle_mm)[0] < limit + 1.5 * change.noise)

        def hidden(xy_mm: Point) -> bool:
            return bool(values_at(covered, shape.middle(camera, np.array(xy_mm)))[0])

        surface = carry_over(
            self.position, self._read(seen), undisturbed, hidden, 1.0 * episode.jolted
        )
        shot = self._shot(self._with_hole(surface, self._sunk[-1] if self._sunk else None))
        position = self._with_hole(surface)
        gone = [disc for disc in self.position.discs if disc not in position.discs]
        handled = episode.reached_in_s > 0.1 or (
            not shot and any(episode.was_touched(disc.xy_mm) for disc in gone)
        )
        backdrop.update(level, self._footprints(seen), covered)
        self._hole.learn_empty()
        return [*shot, self._settle(position, frame, handled=handled)]

    def _shot(self, after: Position) -> list[Shot]:
        episode = self._episode
        frames, flick, tone = episode.glimpses(self.palette)
        footage = Footage(
            frames,
            self._frame_s,
            flick,
            replace(self.position, colors=after.colors),
            after,
            self._fittings.pegs_mm,
            episode.left_at_s,
            unobstructed=episode.reached_in_s < 0.1,
        )
        touched = [disc for disc in footage.moved if episode.was_touched(disc.xy_mm)]
        if flick:
            pushed = any(episode.left_at_s.get(d.id, np.inf) < flick[0].time_s for d in touched)
            if pushed:
                return []
        elif not self._sunk and not (
            footage.unobstructed
            and len(footage.arrived) >= max(len(footage.moved), 1) + episode.jolted
            and not all(episode.was_touched(disc.xy_mm) for disc in footage.arrived)
            and shooter_color(footage)
        ):
            return []
        color = shooter_color(footage)
        if color is None and flick:
            self.palette = with_room_for(self.palette, tone)
            color = self.palette.ranked(tone)[0][1]
        if color is None:
            return []
        started_s = min([*episode.left_at_s.values(), self._stillness.since_s - 0.5])
        record = record_shot(footage, color, started_s)
        self.replay = [(t, view) for t, view in episode.views if t >= record.time_s - 0.2]
        return [Shot(record, record.origin_mm and self._fittings.quadrant(record.origin_mm))]

    def _closer_look(self) -> list[Happening]:
        assert self.calibration
        frame = self._stillness.mean_frame(STILL_FRAMES)
        better = self._read(survey(frame, self.calibration, may_rescale=False))
        rest = self._settle(remeasured(self.position, better), frame, handled=False)
        self._closer_look_due = False
        return [rest]


def _obstacle(seen: Survey) -> np.ndarray:
    return cv2.resize(seen.hidden, (SIZE_PX, SIZE_PX)) > 0.6


def _parts_touching(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    touching = np.bincount(labels[other], minlength=count) > 12
    return mask & touching[labels]

"""Frames in, happenings out: shots, 20s and rests. It knows nothing of rounds or displays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.follow import has_drifted
from calibration.sampling import Pyramid
from scoring.area import CELL_CENTRES_MM, EVERYWHERE, NOWHERE, Area
from scoring.events import KnockedOut, Shot, Sunk, Tick
from scoring.position import DoubtKind, Point, Position
from vision.findings import Reading
from vision.hole import look_in_hole, twenty_log_odds
from vision.light import Light
from vision.live.backdrop import PLAIN_DISC, Backdrop, Change
from vision.live.episode import Episode, contrast_at
from vision.live.hole import HoleWatch
from vision.live.lookout import Lookout
from vision.live.memory import remeasured
from vision.live.overhead import REACH_MM, SIZE_PX, around, grown, parts_touching, values_at
from vision.live.stillness import REACH_IN_MM, Stillness
from vision.live.table import Table
from vision.reading import SURE_LOG_ODDS
from vision.sightings import Sighting
from vision.survey import Survey, survey

STILL_S = 0.25
LONG_STILL_S = 1.2  # before looking past what may be a hand, and before a closer look
GIVE_UP_S = 8.0  # what has not moved off the board by now is scored around
LOST_S = 1.5
QUICK_FRAMES = 5
FINGERS_PX = 40
NEW_SCENE_SHARE = 0.2
_INNER = REACH_MM < REACH_IN_MM
_SCORING = REACH_MM < 285
_CELLS_MM = np.array(CELL_CENTRES_MM, float)

NO_BOARD = "the board: aim the camera so that all three rings are in view"
SETTLING = "the discs to come to rest"
HAND = "a hand or an object to leave the board"


@dataclass(frozen=True)
class AtRest:
    """Becomes a `scoring.events.Rest` once its findings are put into words."""

    reading: Reading
    handled: bool
    changed: Area


Noticed = Shot | Sunk | KnockedOut | AtRest | Tick


class Watcher:
    def __init__(
        self, colors: Sequence[str] | None = None, overhang_mm: float | None = None
    ) -> None:
        self.table = Table(colors, overhang_mm)
        self.waiting_for: str | None = NO_BOARD
        self.rest_frame: np.ndarray | None = None
        self.replay: list[np.ndarray] = []  # overhead views of the last shot
        self._lookout, self._stillness, self._hole = Lookout(), Stillness(), HoleWatch(None)
        self._backdrop: Backdrop | None = None
        self._light: Light | None = None  # kept for good, so that the sides' tones stay comparable
        self._idle_level: np.ndarray | None = None  # while it lasts, frames need no work
        self._hand_for_s = np.zeros(REACH_MM.shape, np.float32)
        self._time_s = self._frame_s = 0.0
        self._looked_at_s = self._steady_at_s = self._clear_at_s = -np.inf
        self._stirred = self._closer_look_due = self._read_past_a_hand = False

    @property
    def calibration(self) -> Calibration | None:
        return self._lookout.board

    @property
    def position(self) -> Position:
        return self.table.position

    def see(self, bgr: np.ndarray, time_s: float) -> list[Noticed]:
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
            return self._first_rest(bgr, level, self.calibration)
        if self._backdrop.compare(level).shaken and self._realigned(bgr, self._backdrop):
            view, level = self._lookout.overhead.look(bgr)
            if self._backdrop.compare(level).hand.mean() > NEW_SCENE_SHARE:
                self._backdrop = None  # the camera has moved so far that the light is another
                return [Tick(busy=True)]
        if self._backdrop.compare(level).shaken:
            self.waiting_for, self._stirred = NO_BOARD, True
            if time_s - self._steady_at_s > LOST_S:
                self._start_afresh()
            return [Tick(busy=True)]
        self._steady_at_s = time_s
        if level is self._idle_level:
            self._clear_at_s = time_s
            return [Tick()]
        happenings = self._follow(bgr, view, level, self.calibration, self._backdrop)
        busy = self._stirred or self._closer_look_due or self._hand_for_s[_SCORING].any()
        self._idle_level = None if busy or self._hole.is_unsettled else level
        return happenings

    def _start_afresh(self) -> None:
        """The view has changed too much to be compared with the last one."""
        self._lookout, self._backdrop = Lookout(), None
        self._stillness.restart()

    def _realigned(self, bgr: np.ndarray, backdrop: Backdrop) -> bool:
        self._episode.jolted = True
        self._hole.distrust(self._time_s)
        self._stillness.restart()
        return self._lookout.find_again(bgr, self._time_s, backdrop.rest)

    def _follow(
        self,
        bgr: np.ndarray,
        view: np.ndarray,
        level: np.ndarray,
        board: Calibration,
        backdrop: Backdrop,
    ) -> list[Noticed]:
        time_s, episode, change = self._time_s, self._episode, backdrop.compare(level)
        reached_in = int(np.count_nonzero(change.hand & _INNER)) > FINGERS_PX
        covering = bool(reached_in or values_at(change.hand, episode.middles_mm).any())
        self._note_motion(bgr, level, change, covering=covering)
        episode.note_hand(change.hand, time_s, self._frame_s, reached_in=reached_in)
        if time_s - self._stillness.since_s < STILL_S:
            blobs = change.blobs[:0] if reached_in else change.blobs
            episode.add(time_s, (bgr, view), board.camera, change, backdrop.empty, blobs)

        happenings: list[Noticed] = [
            *self._hole.see(
                change,
                time_s,
                lambda: look_in_hole(Pyramid(bgr), board.camera, episode.shape, episode.light),
                self.table,
            )
        ]
        if any(isinstance(happening, Sunk) for happening in happenings):
            episode.sank, self._stirred = True, True
        if self._hole.color or not episode.sank:
            episode.last_in_hole = self._hole.color

        still_s = time_s - max(self._stillness.since_s, self._looked_at_s if covering else -np.inf)
        if self._stirred and still_s >= (LONG_STILL_S if covering else STILL_S):
            happenings += self._rest(backdrop, covering=covering)
        elif self._closer_look_due and not self._stirred and still_s >= LONG_STILL_S:
            happenings.append(self._closer_look(board))
        return [*happenings, Tick(busy=self._stirred)]

    def _note_motion(
        self, bgr: np.ndarray, level: np.ndarray, change: Change, *, covering: bool
    ) -> None:
        """Whether the board needs another look, and what that is waiting for."""
        time_s, places_mm = self._time_s, change.blobs[:, :2]
        if self.waiting_for == HAND and not covering:
            self._stillness.restart()  # the frames so far show the hand
        in_play = np.hypot(*places_mm.T) < self.position.rings.radii_mm[2] - 20
        in_play &= ~self._stillness.is_fidgeting(places_mm)
        by_a_hand = values_at(grown(change.hand, 60), places_mm)  # where its shadow makes blobs
        plain = in_play & (change.blobs[:, 2] > PLAIN_DISC * (1 + 3 * by_a_hand)) & (not covering)
        self._stillness.see(bgr, level, change.hand, places_mm[plain], time_s)
        uncovered = self._read_past_a_hand and not change.hand[_SCORING].any()
        if not self._stirred and (
            covering or uncovered or in_play.any() or self._episode.left_at_s
        ):
            self._stirred, self._stillness.since_s = True, time_s
        self._hand_for_s = (self._hand_for_s + self._frame_s) * change.hand
        if time_s - self._looked_at_s > GIVE_UP_S:  # a hard shadow must not hide discs for good
            self._stirred |= bool((self._hand_for_s[_SCORING] > GIVE_UP_S).any())
        if not covering:
            self._clear_at_s = time_s
        elif self.waiting_for != HAND:
            self._looked_at_s = time_s
        self.waiting_for = HAND if covering else SETTLING if self._stirred else None

    def _first_rest(self, bgr: np.ndarray, level: np.ndarray, board: Calibration) -> list[Noticed]:
        time_s, table = self._time_s, self.table
        self.waiting_for = HAND if self.waiting_for == HAND else SETTLING
        self._stillness.see(bgr, level, ~grown(_INNER, 10), np.zeros((0, 2)), time_s)
        still_s = time_s - self._stillness.since_s
        if still_s < STILL_S or time_s - self._looked_at_s < 2 * STILL_S:
            return [Tick(busy=True)]
        frame, self._looked_at_s = self._stillness.mean_frame(QUICK_FRAMES), time_s
        if has_drifted(frame, board):
            self._start_afresh()
            return [Tick(busy=True)]
        seen = survey(frame, board, earlier=self._light)
        if np.count_nonzero(_obstacle(seen) & _INNER) > 2 * FINGERS_PX and still_s < GIVE_UP_S:
            self.waiting_for = HAND
            return [Tick(busy=True)]
        self._lookout.use(seen.calibration)
        self._light = seen.light
        surface = table.carried_over(seen)
        was, color = self._hole.color, None
        if seen.hole and twenty_log_odds(seen.hole, table.palette) > 2 * SURE_LOG_ODDS:
            color = table.side_in_hole(seen.hole)
        self._hole = HoleWatch(color, seen.hole)
        self._backdrop = Backdrop(
            self._lookout.overhead.level_of(frame),
            self._footprints(seen),
            seen.calibration.surface_radius_mm,
        )
        self._steady_at_s = time_s
        position = table.with_hole(surface.position, color, is_new=False)
        rest = self._settle(replace(surface, position=position), frame, EVERYWHERE, handled=True)
        return [Sunk(color), rest] if color and color != was else [rest]

    def _rest(self, backdrop: Backdrop, *, covering: bool) -> list[Noticed]:
        """Read the board, unless a hand is still in the way."""
        assert self.calibration
        episode, table, self._looked_at_s = self._episode, self.table, self._time_s
        frame = self._stillness.mean_frame(2 if covering else QUICK_FRAMES)
        if not covering and has_drifted(frame, self.calibration):
            self._realigned(frame, backdrop)
        level = self._lookout.overhead.level_of(frame)
        change, patient = backdrop.compare(level), self._time_s - self._clear_at_s < GIVE_UP_S
        if covering and patient and not change.is_shadow:
            return []
        seen = survey(frame, self.calibration, earlier=self._light, may_rescale=False)
        obstacle = parts_touching(change.hand, _obstacle(seen))
        if covering and patient and obstacle.any():
            return []
        # Until it has stayed for long, what the network calls a shadow may yet hide a disc.
        stays = parts_touching(change.hand, self._hand_for_s > GIVE_UP_S)
        covered = grown(obstacle | (change.hand & ~stays), 20)

        def middle(xy_mm: Point | np.ndarray) -> np.ndarray:
            return seen.shape.middle(seen.calibration.camera, np.array(xy_mm))

        def undisturbed(middles_mm: np.ndarray) -> np.ndarray:
            limit = np.maximum(0.3 * contrast_at(backdrop.discs_contrast, middles_mm), 0.8)
            return contrast_at(change.from_rest, middles_mm) < limit + 1.5 * change.noise

        surface = table.carried_over(
            _backed_by(change, seen),
            lambda xy_mm: undisturbed(middle(xy_mm))[0],
            lambda xy_mm: values_at(covered, middle(xy_mm))[0],
            jolted=episode.jolted,
        )
        if shot := table.shot_in(episode, surface.position, seen.calibration):
            self.replay = [view for at_s, view in episode.views if at_s >= shot.record.time_s]
        position = table.with_hole(surface.position, self._hole.color, is_new=episode.sank)
        gone = (disc for disc in table.position.discs if disc not in position.discs)
        picked_up = not shot and any(episode.was_touched(disc.xy_mm) for disc in gone)
        cells_mm = middle(_CELLS_MM)
        changed = Area((~undisturbed(cells_mm) & ~values_at(covered, cells_mm)).tobytes())
        backdrop.update(level, self._footprints(seen), covered)
        self._hole.learn_empty()
        self._read_past_a_hand = bool(obstacle[_SCORING].any())
        handled = episode.was_reached_into or picked_up
        rest = self._settle(replace(surface, position=position), frame, changed, handled=handled)
        return [shot, rest] if shot else [rest]

    def _closer_look(self, board: Calibration) -> AtRest:
        """Measure a close call once more, on many frames."""
        frame = self._stillness.mean_frame()
        better = self.table.read(survey(frame, board, earlier=self._light, may_rescale=False))
        reading = replace(self.table.reading, position=remeasured(self.position, better.position))
        rest = self._settle(reading, frame, NOWHERE, handled=False)
        self._closer_look_due = False
        return rest

    def _settle(
        self, reading: Reading, frame: np.ndarray, changed: Area, *, handled: bool
    ) -> AtRest:
        assert self.calibration and self._backdrop and self._light
        self.table.reading, self.rest_frame, position = reading, frame, reading.position
        self.waiting_for, self._stirred = None, False
        self._closer_look_due = any(
            doubt.kind is DoubtKind.LINE and not doubt.remark for doubt in position.doubts
        )
        self._episode = Episode(position, self.calibration.camera, self._backdrop, self._light)
        return AtRest(reading, handled, changed)

    def _footprints(self, seen: Survey) -> np.ndarray:
        """The mask of the discs with their shadows."""
        bases_mm = [sighting.xy_mm for sighting in seen.sightings if sighting.log_odds > 0]
        bases_mm += [np.zeros(2)] * (self._hole.color is not None)
        middles_mm = seen.shape.middle(seen.calibration.camera, np.reshape(bases_mm, (-1, 2)))
        return around(middles_mm, 1.8 * seen.shape.radius_mm)


def _backed_by(change: Change, seen: Survey) -> Survey:
    """A faint disc is the likelier where the empty board showed nothing of the kind."""

    def backed(sighting: Sighting) -> Sighting:
        middle_mm = seen.shape.middle(seen.calibration.camera, sighting.xy_mm)
        is_new = contrast_at(change.from_empty, middle_mm)[0] > PLAIN_DISC
        return replace(sighting, log_odds=sighting.log_odds + SURE_LOG_ODDS * is_new)

    return replace(seen, sightings=tuple(map(backed, seen.sightings)))


def _obstacle(seen: Survey) -> np.ndarray:
    return cv2.resize(seen.obstacles.covered.view(np.uint8), (SIZE_PX, SIZE_PX)) > 0

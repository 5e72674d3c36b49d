"""Prints a watch's events as they come, and a short summary when it ends."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from crokinole.cli.figures import share_text
from crokinole.cli.terminal import emit, say, warn
from crokinole.live.practice import practice_summary
from crokinole.live.reports import event_report
from crokinole.live.session import Session
from crokinole.live.sources.video import minutes
from scoring.events import Event, RoundEvent
from scoring.figures import shot_figures
from scoring.position import Status
from scoring.shot_facts import RoundShots, ShotFacts

if TYPE_CHECKING:
    from crokinole.video.recording import Recording


class Announcer:
    def __init__(self, *, as_json: bool) -> None:
        self.recording: Recording | None = None
        self._as_json = as_json
        self._rounds: dict[int, tuple[Status, RoundShots]] = {}  # by number, as last amended

    def __call__(self, event: Event) -> None:
        report = event_report(event)
        if self._as_json:
            emit(report)
        else:
            say(f"{minutes(report.time_s)}  {report.caption}")
        if isinstance(event, RoundEvent):
            self._rounds[event.number] = event.status, replace(event.shots, drawings=())
        if self.recording:
            self.recording.note(event)

    def sum_up(self, session: Session) -> None:
        tell, game = warn if self._as_json else say, session.keeper.game
        names = game.setup.names_by_color if game else {}
        for line in _summary(list(self._rounds.values()), names):
            tell(line)
        if tally := session.state().practice:
            tell(practice_summary(tally))
        if self.recording and self.recording.lacks_highlights:
            warn("There was no 20, multiple take-out or round's end, so no highlights were saved.")


def _counted(count: int, one: str, many: str) -> list[str]:
    return [f"{count} {one if count == 1 else many}"] if count else []


def _summary(rounds: Sequence[tuple[Status, RoundShots]], names: Mapping[str, str]) -> list[str]:
    """A line for the rounds, and one for each side."""
    by_side: dict[str, list[ShotFacts]] = defaultdict(list)
    for shot in (shot for _, shots in rounds for shot in shots.facts):
        by_side[shot.color].append(shot)
    if not by_side:
        return []
    held = sum(status is Status.REVIEW for status, _ in rounds)
    unseen = sum(shots.unseen_stretches for _, shots in rounds)
    counts = [
        *_counted(len(rounds), "round", "rounds"),
        *_counted(sum(map(len, by_side.values())), "shot", "shots"),
        *_counted(held, "round for review", "rounds for review"),
        *_counted(unseen, "stretch not seen", "stretches not seen"),
    ]
    lines = [f"{', '.join(counts)}."]
    for color, shots in by_side.items():
        made = shot_figures(shots)
        unsure = f"; {made.unsure_shots} unsure, left out" if made.unsure_shots else ""
        lines.append(
            f"{names.get(color, color.capitalize())}: open 20s {share_text(made.open_twenties)}, "
            f"take-outs {share_text(made.takeouts)}, fouls {share_text(made.fouls)}{unsure}."
        )
    return lines

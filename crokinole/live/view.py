"""A session at one moment. It never changes, so any thread may read it without a lock."""

from dataclasses import dataclass, replace

from crokinole.games.records import Game, GameStatus, Place
from crokinole.live.captions import UNDO_ENDING, undo_caption
from crokinole.live.ended_round import EndedRound
from crokinole.live.reports import (
    LiveSide,
    LiveState,
    SideScore,
    UndoStep,
    round_report,
    shot_report,
    side_score,
)
from crokinole.live.tally import tally_of
from crokinole.paints import paint_of
from scoring.doubts import DoubtKind
from scoring.live.log import Entry
from scoring.live.practice import Practice
from scoring.live.state import RoundState
from scoring.live.turns import next_to_shoot
from scoring.rules import RULE_SETS
from scoring.shooters import shooter
from scoring.totals import SideTotal

PATH_HEIGHT_MM = 5.0  # a shot's path is shown through the middle of its disc
PRACTISING = "Practice is on, so no round is scored. Stop it to play."
AIMING = (DoubtKind.CROPPED, DoubtKind.GLARE, DoubtKind.FIT)  # moving the camera would settle them


@dataclass(frozen=True)
class View:
    round_state: RoundState
    round_name: str
    last_human_entry: Entry | None  # in the round's log
    place: Place | None  # where rounds are booked, if they are
    game: Game | None  # the one that is at the place
    last: EndedRound | None
    commands: int  # how many people have given
    unsaved: str  # what the games file could not take, and why
    unsaved_rounds: int  # how many ended rounds are among that
    practice: Practice | None = None

    def knowing(self, game: Game) -> "View":
        """With a later reading of the last round's game."""
        known = self.last.game if self.last else None
        if self.last and known and known.id == game.id and known.revision < game.revision:
            return replace(self, last=replace(self.last, game=game))
        return self

    @property
    def on_the_board(self) -> EndedRound | None:
        """The round that is over, while its discs are not yet cleared."""
        return self.last if self.round_state.is_over else None

    @property
    def is_last_round_reopened(self) -> bool:
        """Whether the round in play is the one that was last ended."""
        if self.last is None or self.round_state.is_over:
            return False
        return self.last.announced.number == self.round_state.number

    @property
    def _is_last_round_of_this_game(self) -> bool:
        """Undo and redo do not reach into the game before."""
        last = self.last
        return bool(last and last.game and self.game and last.game.id == self.game.id)

    @property
    def can_reopen(self) -> bool:
        """Whether taking back the last round lets play go on in it."""
        return self.on_the_board is not None and self.on_the_board.follows_the_camera

    @property
    def undoable_entry(self) -> Entry | None:
        """The human event that undo would drop."""
        if self.on_the_board and not self.on_the_board.follows_the_camera:
            return None
        return self.last_human_entry

    @property
    def undo(self) -> UndoStep | None:
        """What undo would do: drop a human event, take back the last round, or reopen it."""
        last = self.last
        if self.undoable_entry:
            return self._undo_step(undo_caption(self.undoable_entry.event))
        if last and last.game and not self._is_last_round_of_this_game:
            return None
        if last and last.game and last.stored:
            play_on = " and play on" if self.can_reopen else ""
            label = f"Take back {last.game.label_of(last.stored)}{play_on}"
            return self._undo_step(label, asks_first=True)
        return self._undo_step(UNDO_ENDING) if self.can_reopen else None

    def _undo_step(self, label: str, *, asks_first: bool = False) -> UndoStep:
        step = f"{self.round_name} {self.commands}: {label}"
        return UndoStep(label, step, asks_first)

    @property
    def redo(self) -> str | None:
        last = self.last
        if last and last.game and last.redoable and self._is_last_round_of_this_game:
            return f"Redo {last.game.label_of(last.redoable)}"
        return None

    @property
    def sides(self) -> list[SideScore]:
        """The running score; of a round that was changed in its game, what the game has."""
        sides, ended = self.round_state.running_score.sides, self.on_the_board
        if not (ended and ended.game and ended.stored) or ended.follows_the_camera:
            return [side_score(side) for side in sides]
        seen, played = {side.color: side for side in sides}, ended.stored.played
        return [
            replace(side_score(seen.get(color, SideTotal(color))), total=total, twenties=twenties)
            for color, total, twenties in zip(
                ended.game.setup.colors, played.ranking, played.twenties
            )
        ]

    @property
    def warning(self) -> str:
        """Why the round will not simply count for the table's game. Empty if it will."""
        state, game = self.round_state, self.game
        if self.place is None:
            return "Rounds are not being booked in any game."
        if self.practice:
            return PRACTISING if game and game.status is GameStatus.IN_PLAY else ""
        if game is None:
            return "There is no game here, so rounds are kept until you put them in one."
        if state.is_over:
            return ""
        if state.settings.game_id != game.id:
            return f"This round counts for game {state.settings.game_id}, in which it began."
        if game.status is not GameStatus.IN_PLAY:
            return "The game has ended, so rounds are held until you start another."
        return ""

    def state(
        self, time_s: float, waiting_for: str | None, trouble: str, *, ended: bool
    ) -> LiveState:
        state, last = self.round_state, self.last
        sides, undo, shot = self.sides, self.undo, state.refereed_shot
        shot_colors = [turn.color for turn in state.turns]
        turn = self._color_to_shoot(sides)
        to_lift = state.to_lift(state.board) if state.settings.referee else []
        return LiveState(
            time_s=time_s,
            waiting_for=waiting_for,
            trouble=trouble,
            ended=ended,
            aiming=[doubt.message for doubt in state.board.doubts if doubt.kind in AIMING],
            sides=[self._live_side(side) for side in sides],
            turn=turn,
            shooter=self._shooter([*shot_colors, turn]) if turn else None,
            shooting=bool(state.turns) and not state.is_over,
            over=state.is_over,
            shot=shot_report(shot, self._shooter(shot_colors)) if shot else None,
            to_lift=[disc.id for disc in to_lift],
            fouled_twenties=state.fouled_twenties,
            round=round_report(last.announced)
            if last and not self.is_last_round_reopened
            else None,
            round_id=last.stored.id if last and last.stored else None,
            notice=self._notice,
            can_undo=undo is not None,
            undo=undo,
            redo=self.redo,
            tournament=RULE_SETS[state.settings.rules].hides_score,
            booking=self.place is not None,
            game_id=state.settings.game_id,
            warning=self.warning,
            practice=tally_of(self.practice) if self.practice else None,
            round_name=self.round_name,
            shot_number=len(state.turns),
            unsaved=self.unsaved,
        )

    @property
    def _notice(self) -> str:
        """Of a reopened round there is something to say only if it was taken out of a game."""
        if self.last is None or (self.is_last_round_reopened and self.last.game is None):
            return ""
        return self.last.notice

    def _live_side(self, side: SideScore) -> LiveSide:
        state = self.round_state
        discs_left = state.discs_left(side.color) if state.settings.referee else None
        return LiveSide(**vars(side), discs_left=discs_left, paint=paint_of(side.color))

    def _color_to_shoot(self, sides: list[SideScore]) -> str | None:
        state = self.round_state
        if not state.settings.referee or state.all_discs_shot or state.is_over:
            return None
        return next_to_shoot(state.turns, [side.color for side in sides])

    def _shooter(self, shot_colors: list[str]) -> str | None:
        """The player who takes the last of these shots, if the round is in a game."""
        game, ended = self.game, self.on_the_board
        if not shot_colors:
            return None
        if ended and ended.game and ended.stored:
            start = ended.game.starts[ended.game.all_rounds.index(ended.stored)]
            return shooter(ended.game.setup, start, shot_colors)
        if game and game.id == self.round_state.settings.game_id:
            return shooter(game.setup, game.starts[-1], shot_colors)
        return None

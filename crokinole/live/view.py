"""A session at one moment, and what the screens make of it."""

from dataclasses import dataclass, replace

from crokinole.games.records import Game, GameStatus, Place
from crokinole.live.captions import undo_caption
from crokinole.live.practice import tally_of
from crokinole.live.reports import (
    LiveSide,
    LiveState,
    SideScore,
    UndoStep,
    round_report,
    shot_report,
    side_scores,
)
from crokinole.live.scorekeeper import Ended
from crokinole.paints import paint_of
from scoring.position import DoubtKind
from scoring.practice import Practice
from scoring.round_log import Entry, RoundLog
from scoring.round_state import to_lift
from scoring.rules import RULE_SETS
from scoring.shooters import shooter
from scoring.totals import SideTotal
from scoring.turns import next_to_shoot

AIMING = (DoubtKind.CROPPED, DoubtKind.GLARE, DoubtKind.FIT)  # moving the camera would settle them


@dataclass(frozen=True)
class View:
    log: RoundLog
    place: Place | None
    game: Game | None  # the one that is at the place
    last: Ended | None
    commands: int  # how many people have given
    practice: Practice | None

    def knowing(self, game: Game) -> "View":
        """With a later reading of the last round's game."""
        known = self.last.game if self.last else None
        if self.last and known and known.id == game.id and known.revision < game.revision:
            return replace(self, last=replace(self.last, game=game))
        return self

    @property
    def on_the_board(self) -> Ended | None:
        """The round that is over, while its discs are not yet cleared."""
        return self.last if self.log.play.over else None

    @property
    def droppable(self) -> Entry | None:
        ended = self.on_the_board
        return self.log.last_said if ended is None or ended.follows_the_camera else None

    @property
    def reopens(self) -> bool:
        """Whether taking back the last round lets play go on in it."""
        return bool(self.on_the_board and self.on_the_board.follows_the_camera)

    @property
    def undo(self) -> UndoStep | None:
        last, asks_first = self.last, False
        if self.droppable:
            label = undo_caption(self.droppable)
        elif last and last.game and last.stored:
            play_on = " and play on" if self.reopens else ""
            label, asks_first = f"Take back {last.game.label_of(last.stored)}{play_on}", True
        elif self.reopens:
            label = "Undo ending the round"
        else:
            return None
        return UndoStep(label, f"{self.commands}: {label}", asks_first)

    @property
    def sides(self) -> list[SideScore]:
        """The running score; of a round that is in a game, what the game has."""
        sides, ended = self.log.play.position.sides, self.on_the_board
        if not (ended and ended.game and ended.stored) or ended.follows_the_camera:
            return side_scores(sides)
        seen, colors = {side.color: side for side in sides}, ended.game.setup.colors
        played = ended.stored.played
        return [
            replace(score, total=total, twenties=twenties)
            for score, total, twenties in zip(
                side_scores(seen.get(color, SideTotal(color)) for color in colors),
                played.totals,
                played.twenties,
            )
        ]

    @property
    def warning(self) -> str:
        play, game = self.log.play, self.game
        if self.practice:
            return ""
        if self.place is None:
            return "Rounds are not being booked in any game."
        if game is None:
            return "Rounds are not being booked, for there is no game here. Start one."
        if play.over:
            return ""
        if play.settings.game_id != game.id:
            return f"This round counts for game {play.settings.game_id}, in which it began."
        if game.status is not GameStatus.IN_PLAY:
            return "The game has ended, so rounds are held until you start another."
        return ""

    def shooter(self, *next_shot: str) -> str | None:
        """Who took the round's last shot, or takes the next if that is of this colour."""
        play, game, ended = self.log.play, self.game, self.on_the_board
        shots = [*(color for color, _ in play.shots), *next_shot]
        if shots and ended and ended.game and ended.stored:
            return shooter(ended.game.setup, ended.game.all_rounds.index(ended.stored), shots)
        if shots and game and game.id == play.settings.game_id:
            return shooter(game.setup, len(game.all_rounds), shots)
        return None

    def state(
        self, time_s: float, waiting_for: str | None, trouble: str, *, ended: bool = False
    ) -> LiveState:
        play, last, sides, undo = self.log.play, self.last, self.sides, self.undo
        referee = play.settings.referee
        has_turns = referee and not (play.used_up or play.over)
        turn = next_to_shoot(play.shots, [side.color for side in sides]) if has_turns else None
        shot = play.last_shot if referee else None
        is_reopened = bool(last and last.event.number == play.number and not play.over)
        redo = last and last.game and last.redoable and last.game.label_of(last.redoable)
        return LiveState(
            time_s=time_s,
            waiting_for=waiting_for,
            trouble=trouble,
            ended=ended,
            aiming=[doubt.message for doubt in play.board.doubts if doubt.kind in AIMING],
            sides=[
                LiveSide(
                    **vars(side),
                    discs_left=play.discs_left(side.color) if referee else None,
                    paint=paint_of(side.color),
                )
                for side in sides
            ],
            turn=turn,
            shooter=self.shooter(turn) if turn else None,
            shooting=bool(play.shots) and not play.over,
            over=play.over,
            shot=shot_report(shot, self.shooter()) if shot else None,
            to_lift=[disc.id for disc in to_lift(play, play.board)] if referee else [],
            fouled_twenties=play.fouled_twenties,
            round=round_report(last.event) if last and not is_reopened else None,
            round_id=last.stored.id if last and last.stored else None,
            notice=last.notice if last and (last.game or not is_reopened) else "",
            can_undo=undo is not None,
            undo=undo,
            redo=f"Redo {redo}" if redo else None,
            tournament=RULE_SETS[play.settings.rules].hides_score,
            booking=self.place is not None,
            game_id=play.settings.game_id,
            warning=self.warning,
            practice=tally_of(self.practice) if self.practice else None,
        )

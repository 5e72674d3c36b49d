"""Takes a camera's rounds to the games in which they began, and knows what became of the last."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from crokinole.games import booking
from crokinole.games.database import StorageError
from crokinole.games.errors import ConflictError
from crokinole.games.photo_round import evidence_of
from crokinole.games.records import Evidence, Game, Place, StoredRound
from crokinole.games.store import Store
from crokinole.live.captions import totals_caption
from crokinole.result import Result
from scoring.colors import TWIN, kinship
from scoring.doubts import Status
from scoring.game import Round
from scoring.live.announcements import RoundEnded
from scoring.totals import SideTotal

WATCHED_ROUND_WIDTH_PX = 560  # so that a round stays under 50 kB, with its shots


@dataclass(frozen=True)
class EndedRound:
    """A round that has ended, with its game as that was last read."""

    announced: RoundEnded
    picture: Result | None
    request: str  # names it in the games file, so that an amended round takes its own place
    game: Game | None = None
    why_not_booked: str | None = None

    def _among(self, rounds: Iterable[StoredRound]) -> StoredRound | None:
        return next((stored for stored in rounds if stored.request == self.request), None)

    @property
    def stored(self) -> StoredRound | None:
        """As its game has it, booked or held."""
        return self._among(self.game.all_rounds) if self.game else None

    @property
    def redoable(self) -> StoredRound | None:
        """As its game has it, if it was the last to be taken back."""
        return self._among(self.game.taken_back[-1:]) if self.game else None

    @property
    def follows_the_camera(self) -> bool:
        """Until a person changes the round in its game. From then on the game has the say."""
        return self.game is None or (self.stored is not None and not self.stored.edited)

    @property
    def notice(self) -> str:
        """What became of it."""
        game, stored = self.game, self.stored
        if game is None or self.why_not_booked:
            return self.why_not_booked or ""
        if stored is None:
            gone = "taken back" if self._among(game.taken_back) else f"taken out of game {game.id}"
            return f"The last round was {gone}."
        if not stored.is_held:
            return f"Booked as {game.label_of(stored)} of game {game.id}."
        label = game.label_of(stored).capitalize()
        if stored in game.after_the_end:
            return f"{label} came after the end of game {game.id}. Move it to the next, or drop it."
        return f"{label} waits in game {game.id} until you confirm it."


class Scorekeeper:
    """With no `place` it books nothing. `digest` is that of a video file."""

    def __init__(self, store: Store, place: Place | None, digest: str | None = None) -> None:
        self.store, self.place, self._digest = store, place, digest
        self.game: Game | None = None  # the one that is at the place now
        self.last: EndedRound | None = None
        self.unsaved: dict[int, EndedRound] = {}  # by number, while the file cannot be written
        self._watch_id = secrets.token_hex(8)

    def refresh(self) -> None:
        """Read what others have done. If the file cannot be read, what is known stands."""
        with suppress(StorageError):
            self.game = self.store.find(self.place) if self.place else None
            if self.last and self.last.game:
                self.last = self._reread(self.last, self.last.game.id)

    def keep(self, announced: RoundEnded, picture: Result | None) -> None:
        """Store a round's end, or what it has been amended to."""
        request = f"watch-{self._watch_id}-{announced.number}"
        self.last = self._saved(EndedRound(announced, picture, request))
        if self.game and self.last.game and self.last.game.id == self.game.id:
            self.game = self.last.game

    def retry(self) -> None:
        """Try again to store the rounds that are `unsaved`."""
        for ended in list(self.unsaved.values()):
            ended = self._saved(ended)
            if self.last and self.last.request == ended.request:
                self.last = ended

    def _reread(self, ended: EndedRound, game_id: int) -> EndedRound:
        if self.game and self.game.id == game_id:
            return replace(ended, game=self.game)
        if game := self.store.find(Place(game_id)):
            return replace(ended, game=game)
        return replace(ended, game=None, why_not_booked="Its game was deleted.")

    def _saved(self, ended: EndedRound) -> EndedRound:
        number, game_id = ended.announced.number, ended.announced.game_id
        self.unsaved.pop(number, None)
        if game_id is None:
            return replace(ended, why_not_booked="It was not booked in any game.")
        try:
            return self._booked(ended, game_id)
        except ConflictError as error:  # a person has just changed it in the game
            return replace(ended, game=error.game, why_not_booked=None)
        except StorageError as error:
            self.unsaved[number] = ended
            why = f"The round is not booked yet, but is kept. {error}"
            return replace(ended, why_not_booked=why)

    def _booked(self, ended: EndedRound, game_id: int) -> EndedRound:
        position, reasons_to_hold = ended.announced.position, []
        game = self.store.find(Place(game_id))
        if game is None and self.place:
            game = self.store.find(self.place)
            reasons_to_hold.append(f"This round began in game {game_id}, which was deleted.")
        if game is None:
            return replace(ended, why_not_booked="It was not booked, for its game was deleted.")
        colors = game.setup.colors
        game_color_of = match_colors(position.sides, colors)
        if not _are_plainly_the_games(position.sides, game_color_of):
            seen = totals_caption(position.sides)
            reasons_to_hold.append(f"The camera saw {seen}, but the game has {', '.join(colors)}.")
        if position.status is Status.REVIEW:
            reasons_to_hold.append(position.message)
        game = booking.book(
            self.store,
            game.id,
            _in_game_order(position.sides, game_color_of, colors),
            self._evidence(ended),
            shots=ended.announced.shots.recolored(game_color_of),
            held_for=" ".join(reasons_to_hold) if reasons_to_hold else None,
            or_hold=True,
            again=True,
            request=ended.request,
        )
        return replace(ended, game=game, why_not_booked=None)

    def _evidence(self, ended: EndedRound) -> Evidence | None:
        if ended.picture is None:
            return None
        picture = replace(ended.picture, position=ended.announced.position)
        return replace(evidence_of(picture, WATCHED_ROUND_WIDTH_PX), digest=self._digest)


def match_colors(sides: Iterable[SideTotal], game_colors: Sequence[str]) -> dict[str, str]:
    """The game's colour for each that the camera saw: a greedy match, the nearest names first.

    The sides that scored choose before those that did not.
    """

    def rank(pair: tuple[SideTotal, str]) -> tuple[bool, int]:
        side, game_color = pair
        return side.total == 0, kinship(side.color, game_color)

    matched: dict[str, str] = {}
    for side, game_color in sorted(product(sides, game_colors), key=rank):
        if side.color not in matched and game_color not in matched.values():
            matched[side.color] = game_color
    return matched


def _are_plainly_the_games(sides: Iterable[SideTotal], game_color_of: dict[str, str]) -> bool:
    return all(
        side.color in game_color_of and kinship(side.color, game_color_of[side.color]) <= TWIN
        for side in sides
        if side.total
    )


def _in_game_order(
    sides: Iterable[SideTotal], game_color_of: dict[str, str], game_colors: Sequence[str]
) -> Round:
    matched = {game_color_of[side.color]: side for side in sides if side.color in game_color_of}
    ordered = [matched.get(color, SideTotal(color)) for color in game_colors]
    return Round(
        totals=tuple(side.total for side in ordered),
        twenties=tuple(side.twenties for side in ordered),
    )

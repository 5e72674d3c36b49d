"""Takes a camera's rounds to the games in which they began, and knows what became of the last."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from crokinole.games import booking
from crokinole.games.database import StorageError
from crokinole.games.errors import ConflictError
from crokinole.games.photo_round import evidence_of
from crokinole.games.records import Game, Place, StoredRound
from crokinole.games.store import Store
from crokinole.live.captions import totals_caption
from crokinole.result import Result
from scoring.colors import TWIN, kinship
from scoring.events import RoundEvent
from scoring.game import Round
from scoring.position import Status
from scoring.totals import SideTotal

PICTURE_WIDTH_PX = 560  # so that a round stays under 50 kB, with its shots


@dataclass(frozen=True)
class Ended:
    """A round that has ended, with its game as that was last read."""

    event: RoundEvent
    picture: Result | None
    request: str
    game: Game | None = None
    trouble: str = ""  # why it is not in a game

    def _among(self, rounds: tuple[StoredRound, ...]) -> StoredRound | None:
        return next((stored for stored in rounds if stored.request == self.request), None)

    @property
    def stored(self) -> StoredRound | None:
        return self._among(self.game.all_rounds) if self.game else None

    @property
    def redoable(self) -> StoredRound | None:
        return self._among(self.game.taken_back[-1:]) if self.game else None

    @property
    def follows_the_camera(self) -> bool:
        """Until a person changes the round in its game. From then on the game has the say."""
        return self.game is None or bool(self.stored and not self.stored.edited)

    @property
    def notice(self) -> str:
        game, stored = self.game, self.stored
        if game is None or self.trouble:
            return self.trouble
        if stored is None:
            gone = "taken back" if self._among(game.taken_back) else f"taken out of game {game.id}"
            return f"The last round was {gone}."
        if stored.held_for is None:
            return f"Booked as {game.label_of(stored)} of game {game.id}."
        label = game.label_of(stored).capitalize()
        if stored in game.after_the_end:
            return f"{label} came after the end of game {game.id}. Move it to the next, or drop it."
        return f"{label} waits in game {game.id} until you confirm it."


def sides_in(game: Game, sides: Iterable[SideTotal]) -> dict[str, str]:
    """The game's colour for each that the camera saw. The sides that scored choose first."""
    pairs = [
        (not side.total, kinship(side.color, color), side.color, color)
        for side in sides
        for color in game.setup.colors
    ]
    matched: dict[str, str] = {}
    for *_, seen, color in sorted(pairs, key=lambda pair: pair[:2]):
        if seen not in matched and color not in matched.values():
            matched[seen] = color
    return matched


def round_for(game: Game, sides: tuple[SideTotal, ...]) -> tuple[Round, str]:
    """The totals in the game's order, and a doubt if their colours are not plainly its own."""
    colors, matched = game.setup.colors, sides_in(game, sides)
    is_plain = all(
        side.color in matched and kinship(side.color, matched[side.color]) <= TWIN
        for side in sides
        if side.total
    )
    by_color = {matched[side.color]: side for side in sides if side.color in matched}
    ordered = [by_color.get(color, SideTotal(color)) for color in colors]
    played = Round(tuple(side.total for side in ordered), tuple(side.twenties for side in ordered))
    doubt = f"The camera saw {totals_caption(sides)}, but the game has {', '.join(colors)}."
    return played, "" if is_plain else doubt


class Scorekeeper:
    """With no `place` it books nothing. `digest` is that of a video file."""

    def __init__(self, store: Store, place: Place | None, digest: str | None = None) -> None:
        self.store, self.place, self._digest = store, place, digest
        self.game: Game | None = None  # the one that is at the place now
        self.last: Ended | None = None
        self.unsaved: dict[int, Ended] = {}  # by number, while the games file cannot be written
        self._run = secrets.token_hex(8)

    def refresh(self) -> None:
        """Read what others have done. If the file cannot be read, what is known stands."""
        try:
            self.game = self.store.find(self.place) if self.place else None
            if self.last and self.last.game:
                self.last = self._reread(self.last, self.last.game.id)
        except StorageError:
            pass

    def _reread(self, ended: Ended, game_id: int) -> Ended:
        game = self.game if self.game and self.game.id == game_id else None
        game = game or self.store.find(Place(game_id))
        return replace(ended, game=game, trouble=ended.trouble if game else "Its game was deleted.")

    def keep(self, event: RoundEvent, picture: Result | None) -> None:
        """Store a round's end, or what it has been amended to."""
        self.last = self._saved(Ended(event, picture, f"watch-{self._run}-{event.number}"))
        if self.game and self.last.game and self.last.game.id == self.game.id:
            self.game = self.last.game

    def retry(self) -> None:
        for ended in list(self.unsaved.values()):
            ended = self._saved(ended)
            if self.last and self.last.request == ended.request:
                self.last = ended

    def _saved(self, ended: Ended) -> Ended:
        self.unsaved.pop(ended.event.number, None)
        if ended.event.game_id is None:
            return replace(ended, trouble="It was not booked in any game.")
        try:
            return self._booked(ended, ended.event.game_id)
        except ConflictError as error:  # a person has just changed it in the game
            return replace(ended, game=error.game, trouble="")
        except StorageError as error:
            self.unsaved[ended.event.number] = ended
            return replace(ended, trouble=f"The round is not booked yet, but is kept. {error}")

    def _booked(self, ended: Ended, game_id: int) -> Ended:
        position, doubts = ended.event.position, []
        game = self.store.find(Place(game_id))
        if game is None and self.place:
            game = self.store.find(self.place)
            doubts.append(f"This round began in game {game_id}, which was deleted.")
        if game is None:
            return replace(ended, trouble="It was not booked, for its game was deleted.")
        played, misfit = round_for(game, position.sides)
        doubts += [misfit, position.message if position.status is Status.REVIEW else ""]
        evidence = None
        if ended.picture:
            evidence = evidence_of(replace(ended.picture, position=position), PICTURE_WIDTH_PX)
            evidence = replace(evidence, digest=self._digest)
        game = booking.book(
            self.store,
            game.id,
            played,
            evidence,
            shots=ended.event.shots.recolored(sides_in(game, position.sides)),
            held_for=" ".join(filter(None, doubts)) or None,
            or_hold=True,
            again=True,
            request=ended.request,
        )
        return replace(ended, game=game, trouble="")

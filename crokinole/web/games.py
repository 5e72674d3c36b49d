"""Routes that keep games. A change names the revision that the page last saw."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Response
from pydantic import BaseModel, Field

from crokinole.games.photo_round import evidence_of, round_of
from crokinole.games.records import Game, StoredRound
from crokinole.games.stats import player_stats
from crokinole.games.store import MAX_ID, Store, check_revision
from crokinole.web.photos import Photos, Review
from scoring.colors import side_colors
from scoring.errors import InputError
from scoring.game import Round, Rules, set_up

GAMES_LISTED = 200


class Once(BaseModel):
    request: str | None = Field(None, max_length=100)


class NewGame(Once):
    players: list[str]
    colors: list[str] | None = None
    rules: Rules | None = None
    to: int | None = None
    discs: int | None = None
    first: str | None = None


class Seen(Once):
    revision: int


class RoundEntry(Seen):
    totals: list[int] = []
    twenties: list[int] = []
    review: Review | None = None
    again: bool = False

    def typed(self) -> Round:
        return Round(tuple(self.totals), tuple(self.twenties or [0] * len(self.totals)))


def game_routes(photos: Photos, store: Store) -> APIRouter:
    router = APIRouter(prefix="/api")

    def find(game_id: int, round_id: int, revision: int) -> tuple[Game, StoredRound]:
        game = store.game(game_id)
        check_revision(game, revision)
        for stored in (*game.rounds, *game.held):
            if stored.id == round_id:
                return game, stored
        raise HTTPException(404, "That round is no longer in the game.")

    @router.get("/games")
    def list_games() -> dict[str, Any]:
        games = store.games()
        return {
            "games": [g.as_dict() for g in games[:GAMES_LISTED]],
            "players": player_stats(games),
        }

    @router.post("/games")
    def start(new: NewGame) -> dict[str, Any]:
        setup = set_up(
            new.players,
            first=new.first or secrets.randbelow(max(len(new.players), 1)),
            colors=side_colors(new.colors) if new.colors else None,
            rules=new.rules,
            target=new.to,
            discs=new.discs,
        )
        return store.start(setup, request=new.request).as_dict()

    @router.get("/games/{game_id}")
    def show(game_id: int) -> dict[str, Any]:
        return store.game(game_id).as_dict()

    @router.post("/games/{game_id}/rematch")
    def rematch(game_id: int, once: Once) -> dict[str, Any]:
        return store.rematch(game_id, request=once.request).as_dict()

    @router.post("/games/{game_id}/rounds")
    def book(game_id: int, entry: RoundEntry) -> dict[str, Any]:
        played, evidence = entry.typed(), None
        if entry.review:
            result = photos.reviewed(entry.review)
            if result.position.colors != store.game(game_id).setup.colors:
                raise InputError("That photo was not scored for this game. Take it again.")
            played, evidence = round_of(result), evidence_of(result)
        return store.book(
            game_id,
            played,
            evidence,
            again=entry.again,
            revision=entry.revision,
            request=entry.request,
        ).as_dict()

    @router.post("/games/{game_id}/undo")
    def undo(game_id: int, seen: Seen) -> dict[str, Any]:
        return store.undo(game_id, revision=seen.revision)[0].as_dict()

    @router.post("/games/{game_id}/rounds/{round_id}")
    def rewrite(game_id: int, round_id: int, entry: RoundEntry) -> dict[str, Any]:
        return store.rewrite(*find(game_id, round_id, entry.revision), entry.typed()).as_dict()

    @router.post("/games/{game_id}/rounds/{round_id}/discard")
    def discard(game_id: int, round_id: int, seen: Seen) -> dict[str, Any]:
        game, stored = find(game_id, round_id, seen.revision)
        if stored not in game.held:
            raise InputError("That round is booked. Correct it, or undo it.")
        return store.remove(game, stored).as_dict()

    @router.get("/rounds/{round_id}/picture")
    def picture(round_id: Annotated[int, Path(ge=0, le=MAX_ID)]) -> Response:
        if evidence := store.evidence(round_id):
            return Response(evidence.picture, media_type="image/jpeg")
        raise HTTPException(404, "That round has no picture.")

    return router

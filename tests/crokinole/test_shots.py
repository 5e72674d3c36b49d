"""Stored shots: the export, the review, the figures and practice."""

import csv
import io
import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import crokinole
from crokinole.games import booking, players
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.live.session import Session
from scoring.events import Outage, OutageCause, Rest, Shot
from scoring.figures import Figures, Share
from scoring.game import Round
from scoring.position import Disc, Position
from scoring.rules import Call
from scoring.shot_facts import RoundShots, ShotFacts
from scoring.shots import Path, ShotRecord
from tests.page import TELEVISION, control, expect_in_sight, hand_on, start_game, tap
from tests.scripted import ScriptedBoard

B, N = "black", "natural"


def watched_round(table=None):
    """Ann's open 20, Bob's open 15, Ann's take-out, Bob's foul: 30 to 0."""
    session = Session(place=Place())
    board = ScriptedBoard(session.tell)
    board.has_a_target, board.session = False, session
    board.lift(board.shoot(B, 20))
    board.shoot(B, 10, takes_out=[board.shoot(N, 15)])
    board.lift(board.shoot(N, 5, foul=True))
    board.wait(5)
    return board


@pytest.fixture
def board():
    start_game(("=Ann", "Bob"), colors=[B, N], discs=2)
    return watched_round()


def shots_of(*written, unseen=0):
    """Each is a colour's initial, then: o open, 2 a twenty, t a take-out, f a foul, ? unsure."""
    facts = []
    for turn, shot in enumerate(written):
        call = Call.UNSURE if "?" in shot else Call.MISS if "f" in shot else Call.VALID
        color, made = {"b": B, "n": N}[shot[0]], ("o" in shot, "2" in shot, shot.count("t"))
        facts.append(ShotFacts(turn, turn, color, call, "f" in shot, False, *made, (turn, 9), {}))
    return RoundShots(tuple(facts), tuple(shot.color for shot in facts), unseen)


def test_the_figures_match_a_table_worked_out_by_hand():
    store, game = Store(), start_game(colors=[B, N], discs=3, target=999)
    rounds = [  # Ann starts the first, so Bob has its hammer
        (Round((40, 15), (1, 0)), shots_of("bo2", "no", "btt", "nf", "bo", "nt?")),
        (Round((20, 20), (1, 1)), shots_of("no2", "bo2", "no2f", "bo?", "no", "btf", unseen=1)),
        (Round((5, 45), (0, 2)), None),  # typed
    ]
    for played, shots in rounds:
        booking.book(store, game.id, played, shots=shots)
    booking.book(store, game.id, Round((60, 0), (3, 0)), shots=shots_of("no2"), held_for="Look.")
    ann, bob = crokinole.read_figures()
    assert ann.figures == Figures(
        open_twenties=Share(2, 3, 67),
        takeouts=Share(1, 2, 50),
        fouls=Share(1, 5, 20),
        with_hammer=Share(0, 1, 0),
        without_hammer=Share(1, 2, 50),
        rounds=3,
        twenties=2,
        unsure_shots=1,
        unseen_stretches=1,
    )
    assert bob.figures == Figures(
        open_twenties=Share(1, 4, 25),
        takeouts=Share(0, 1, 0),
        fouls=Share(2, 5, 40),
        with_hammer=Share(1, 2, 50),
        without_hammer=Share(0, 1, 0),
        rounds=3,
        twenties=3,
        unsure_shots=1,
        unseen_stretches=1,
    )
    assert (ann.stops_mm, bob.figures.twenties_per_round) == ([(0, 9), (4, 9), (1, 9)], 1.0)


def test_partners_have_their_own_shots_until_the_turns_go_astray():
    game = start_game(("Ann", "Bob", "Cy", "Di"), colors=[B, N], discs=4)
    shots = shots_of("bo2", "no", "bt", "no2", "no2", "bo2")
    booking.book(Store(), game.id, Round((40, 40), (2, 2)), shots=shots)
    made = {p.name: p.figures for p in crokinole.read_figures()}
    assert [made[name].open_twenties.made for name in ("Ann", "Bob", "Cy", "Di")] == [1, 0, 0, 1]
    assert (made["Cy"].takeouts.made, made["Cy"].partner_shots) == (1, 1)


def test_a_watched_round_is_exported_shot_by_shot(board, cli):
    booking.book(Store(), 1, Round((5, 0), (0, 0)))
    rows = list(csv.DictReader(io.StringIO(cli("game", "export", "--shots").out.lstrip("\ufeff"))))
    columns = "round", "shot", "player", "call", "foul", "open", "twenty", "takeouts"
    assert [" ".join(row[column] for column in columns) for row in rows] == [
        "1 1 '=Ann valid 0 1 1 0",
        "1 2 Bob valid 0 1 0 0",
        "1 3 '=Ann valid 0 0 0 1",
        "1 4 Bob carom 1 0 0 0",
    ]
    players.rename(Store(), "=Ann", "Anne")
    watched, typed = json.loads(cli("game", "export", "--format", "json").out)["rounds"]
    third = watched["shots"][2]
    assert (third["player"], third["totals"], typed["shots"]) == ("Anne", [30, 0], [])
    assert [[disc["color"] for disc in third[when]] for when in ("before", "after")] == [[N], [B]]
    assert "1 of 1 (100%)" in cli("game", "figures", "--game", 1, "--player", "anne").out


def test_shots_go_with_their_round_and_take_the_games_colours(cli):
    start_game(colors=["brown", "white"], discs=2)
    watched_round()
    assert [shot.player for shot in crokinole.read_shots(1)[0].shots] == ["Ann", "Bob"] * 2
    cli("game", "colors", "red,blue")
    shots = crokinole.read_shots(1)[0].shots
    assert [(shot.player, shot.color) for shot in shots[:2]] == [("Ann", "red"), ("Bob", "blue")]
    assert (shots[-1].totals, shots[-1].after[0].color) == ((30, 0), "red")
    cli("game", "undo")
    assert crokinole.read_figures() == []
    cli("game", "delete", "--game", 1, "--yes")
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("SELECT count(*) FROM shots").fetchone() == (0,)


def test_a_shot_that_was_not_seen_leaves_a_gap_and_is_counted_as_such():
    start_game(colors=[B, N], discs=2)
    board = ScriptedBoard(Session(place=Place()).tell)
    board.shoot(B, 15)
    board.board = replace(board.board, discs=(*board.board.discs, Disc(99, N, (0, 150))))
    board.tell(Rest(board.board, outage=Outage(OutageCause.COVERED, 5)))
    board.play(5, 5)
    board.wait(5)
    (played,) = crokinole.read_shots(1)
    assert ([shot.number for shot in played.shots], played.unseen_stretches) == ([1, 3, 4], 1)


@pytest.mark.parametrize("discs", [12, 50])
def test_the_most_crowded_round_adds_at_most_50_kb(discs):
    start_game(colors=[B, N], discs=discs)
    rng, session, board = random.Random(0), Session(place=Place()), Position(colors=(B, N))

    def anywhere():
        return rng.uniform(-190, 190), rng.uniform(-190, 190)

    for turn in range(2 * discs):
        color = (B, N)[turn % 2]
        moved = [*board.discs[:3], Disc(0, color, (0, 0))]
        new = [Disc(100 * turn + n + 1, d.color, anywhere()) for n, d in enumerate(moved)]
        paths = tuple(Path(d.color, tuple(anywhere() for _ in range(60)), d.xy_mm) for d in new)
        before, board = board, replace(board, discs=(*board.discs[3:], *new))
        session.tell([Shot(ShotRecord(turn, color, before, paths, after=board)), Rest(board)], turn)
    session.finish()
    with closing(sqlite3.connect(Store().path)) as db:
        (size,) = db.execute("SELECT length(facts) + length(drawings) FROM shots").fetchone()
    shots = crokinole.read_shots(1)[0].shots
    assert (size < 50_000, len(shots)) == (True, 2 * discs)
    assert len(shots[-1].after) == 2 * discs or discs == 50


def test_a_corrected_call_changes_the_figures_and_outlasts_the_camera(api, board):
    review = api.get("/games/1/shots").json()
    path, revision = (
        f"/games/1/rounds/{review['rounds'][0]['id']}/shots",
        review["game"]["revision"],
    )
    now = api.post(f"{path}/3", json={"call": "carom", "revision": revision}).json()
    assert now["players"][0]["figures"]["takeouts"] == {"made": 0, "tried": 1, "percent": 0}
    assert now["game"]["rounds"][0]["totals"] == [30, 0]
    refused = [
        api.post(f"{path}/3", json={"call": "valid", "revision": revision}),
        api.post(f"{path}/9", json={"call": "valid"}),
        api.post(f"{path}/3", json={"call": "lucky"}),
    ]
    assert [reply.status_code for reply in refused] == [409, 400, 400]
    board.lift()
    assert crokinole.read_shots(1)[0].shots[2].call is Call.CAROM


def test_a_game_is_stepped_through_and_corrected_by_touch(serve, visit, board):
    board.lift()
    page = visit(f"{serve().url}/#/games/1")
    tap(page, "Shot by shot, and figures")
    expect(page.locator(".words")).to_have_text("A fair shot. An open 20.")
    expect_in_sight(control(page, "Next shot"), page.locator(".review .drawn"))
    tap(page, "Next shot")
    hand_on(page).tap_again()  # quick taps step on
    expect(page.locator(".words")).to_have_text("A fair shot. 1 taken out.")
    expect(page.locator(".running b")).to_have_text(["30", "0"])
    tap(page, "Correct the call")
    tap(page, "Miss")
    expect(page.locator(".words")).to_contain_text("A foul: a miss")
    page.reload()
    expect(page.locator(".shot-steps")).to_contain_text("Shot 3 of 4")
    tap(page, "Over all games")
    expect(page.locator(".figure").nth(2)).to_have_text("Fouls1 of 250%")


def test_practice_counts_and_speaks_and_books_nothing(serve, visit, api):
    start_game(colors=[B, N], discs=1)
    api.sessions.append(session := Session(place=Place()))
    board = ScriptedBoard(session.tell)
    page = visit(f"{serve(sessions=[session]).url}/#/live")
    tap(page, "Practise open 20s")
    expect(page.get_by_label("Practice")).to_contain_text("Shoot at the hole.")
    for value in (10, 20, 20):
        board.lift(board.shoot(B, value))
        board.wait(5)
    expect(page.get_by_label("Practice")).to_contain_text("2 of 3")
    assert "Twenty. 2 of 3. 2 in a row." in [
        line["text"] for line in api.get("/speech").json()["lines"]
    ]
    assert api.post("/live/twenty", json={"color": B, "by": 1}).status_code == 400
    tap(page, "Stop practising")
    expect(control(page, "End the round")).to_be_visible()
    board.play(15, 10)
    board.wait(5)
    assert [played.totals for played in crokinole.read_game().rounds] == [(15, 10)]


def test_the_overlay_has_what_a_broadcast_has(serve, visit):
    start_game(colors=[B, N], discs=2, target=25)
    board = ScriptedBoard((session := Session(place=Place())).tell)
    board.lift(board.shoot(B, 20))
    page = visit(f"{serve(sessions=[session]).url}/overlay?title=<b>Final", TELEVISION)
    expect(page.locator(".title")).to_have_text("<b>Final")
    expect(page.locator(".heads small").first).to_have_text("Classic, to 25 · Round 1")
    for column, figures in {"twenties": "10", "discs_left": "12", "running": ("20", "0")}.items():
        expect(page.locator(f".strip .{column}")).to_have_text(list(figures))
    expect(page.locator(".strip").nth(1).get_by_label("Hammer")).to_be_visible()
    board.shoot(N), board.shoot(B, 15), board.shoot(N)
    board.wait(5)
    expect(page.locator(".verdict")).to_have_text("Winner: Ann")

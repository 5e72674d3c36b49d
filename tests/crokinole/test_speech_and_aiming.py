import cv2
import numpy as np
import pytest

from crokinole.games.records import Place
from crokinole.live.aiming import aim_of, rings_px
from crokinole.live.session import Session, WatchOptions
from crokinole.live.sources import Frame
from tests.scripted import ScriptedBoard
from tests.support import picture, with_glare


class Listener:
    """As the page does: it says the lines that are new."""

    def __init__(self, api):
        self.api, self.ids = api, set()
        self.news()

    def news(self):
        lines, known = self.api.get("/speech").json()["lines"], self.ids
        self.ids = {line["id"] for line in lines}
        return " ".join(line["text"] for line in lines if line["text"] and line["id"] not in known)


def watched(api, **terms):
    api.post("/games", json={"players": ["Ann", "Bob"], "discs": 2, "first": "Ann"} | terms)
    api.sessions.append(session := Session(place=Place()))
    return ScriptedBoard(session.tell), Listener(api)


def test_a_game_is_called(api):
    board, listener = watched(api, to=30)
    board.lift(board.shoot("black", 20))
    assert listener.news() == "Twenty for Ann."
    fouled = board.shoot("natural", 10, foul=True)
    assert listener.news().startswith("Foul by Bob: a carom, it struck a peg first. To the ditch:")
    board.lift(fouled)
    board.wait(3)
    board.play(15, 5)
    assert listener.news() == ""
    board.lift()
    board.wait(5)
    assert listener.news() == (
        "The round goes to Ann, 35 to 5. The score is Ann 30, Bob 0. The game goes to Ann."
    )
    assert listener.news() == ""


def test_a_held_round_gives_no_score_until_it_is_confirmed(api):
    board, listener = watched(api)
    board.play(15)
    api.post("/live/end")
    assert listener.news() == "That round needs a look. Bob starts."
    game = api.get("/games/1").json()
    confirmed = {"totals": [15, 15], "revision": game["revision"]}
    api.post(f"/games/1/rounds/{game['held'][0]['id']}", json=confirmed)
    assert listener.news() == "The round is tied, 15 to 15. The score is Ann 0, Bob 0."


def test_in_a_tournament_nothing_is_said_until_the_round_ends(api):
    board, listener = watched(api, rules="tournament")
    board.lift(board.shoot("black", 20))
    assert listener.news() == ""
    board.shoot("natural", 10)
    api.post("/live/overrule", json={"foul": True})
    assert listener.news() == ""
    api.post("/live/overrule", json={"foul": False})
    board.play(15, 5)
    board.wait(5)
    assert listener.news() == (
        "The round goes to Ann, 35 to 15. The score is Ann 2, Bob 0. Bob starts."
    )


def test_with_no_game_the_colours_are_named(api):
    api.sessions.append(session := Session(WatchOptions(discs=1)))
    board, listener = ScriptedBoard(session.tell), Listener(api)
    board.play(5, 15)
    board.wait(5)
    assert listener.news() == "The round goes to natural, 15 to 5."


def looking_at(bgr):
    session = Session()
    for count in range(20):
        session.see(frame := Frame(np.ascontiguousarray(bgr), count / 10))
    return session, frame


def shrunk(bgr, factor=0.5):
    return cv2.resize(bgr, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def test_a_well_placed_camera_is_ready_if_enough_frames_come():
    view = looking_at(shrunk(picture("overhead")))
    for fps, is_behind, ready, advice in (
        (30, False, True, "Ready. Play"),
        (15, False, True, "to call fouls. More light"),
        (15, True, True, "too busy"),
        (6, False, False, "to keep the score"),
        (None, False, False, "Keep the camera still"),
    ):
        aim = aim_of(*view, fps, is_behind=is_behind)
        assert (aim.ready, advice in aim.advice) == (ready, True), aim


def test_the_rings_follow_a_camera_that_is_being_moved():
    session, frame = looking_at(shrunk(picture("overhead")))
    before = rings_px(session)
    for step in range(1, 7):
        session.see(Frame(np.roll(frame.bgr, 2 * step, axis=1), frame.time_s + step / 10))
    assert (rings_px(session) - before).mean((0, 1)) == pytest.approx([12, 0], abs=1)


def test_one_piece_of_advice_at_a_time(monkeypatch):
    glare = shrunk(with_glare())
    cropped = glare[len(glare) // 4 :]
    monkeypatch.setattr("crokinole.live.aiming.LOWEST_VIEW_DEG", 45)  # no sample is low enough
    for bgr, advice in (
        (cropped // 6, "too dark"),
        (np.full_like(glare, 140), "all three rings"),
        (cropped, "further back"),
        (shrunk(picture("low")), "higher"),
        (shrunk(picture("overhead"), 0.2), "closer"),
        (glare, "reflection"),
    ):
        aim = aim_of(*looking_at(bgr), 5, is_behind=False)
        assert (aim.ready, advice in aim.advice) == (False, True), aim

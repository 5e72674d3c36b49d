"""The routes that book rounds: retries and conflicts."""

import pytest

from tests.support import PLAIN


def start(api, players="AB", **choices):
    return api.post("/games", json={"players": list(players)} | choices)


def rounds(api):
    return [(r["totals"], r["twenties"]) for r in api.get("/games/1").json()["rounds"]]


@pytest.mark.parametrize("from_photo", [False, True])
def test_a_round_that_is_sent_again_is_that_round_as_its_sender_now_has_it(api, from_photo):
    start(api, colors=["blue", "black"], to=30)
    entries = [{"totals": [65, 30]}, {"totals": [65, 50], "twenties": [0, 1]}]
    if from_photo:
        sent = api.post("/photos", files={"photo": PLAIN.read_bytes()}, data={"game": 1}).json()
        entries = [{"review": {"photo": sent["photo"], "twenties": {"black": n}}} for n in (0, 1)]
    for entry in entries:
        answer = api.post("/games/1/rounds", json=entry | {"revision": 0, "request": "tap"}).json()
    assert rounds(api) == [([65, 50], [0, 1])]
    assert (answer["rounds"][0]["totals"], answer["finished"]) == ([65, 50], False)


def test_a_late_retry_does_not_overwrite_someone_elses_correction(api):
    start(api)
    start(api, table="2")
    entry = {"totals": [65, 30], "revision": 0, "request": "tap"}
    api.post("/games/1/rounds", json=entry)
    api.post("/games/1/rounds/1", json={"totals": [60, 30], "revision": 1})
    assert "round 1 (60-30)" in api.post("/games/1/rounds", json=entry).json()["message"]
    assert api.post("/games/2/rounds", json=entry).status_code == 409
    assert rounds(api) == [([60, 30], [0, 0])]


def test_a_conflict_gives_the_game_to_try_again_with(api):
    start(api)
    entry = {"totals": [65, 30], "revision": 0}
    api.post("/games/1/rounds", json=entry)
    refusal = api.post("/games/1/rounds", json=entry).json()
    again = api.post("/games/1/rounds", json=entry | {"revision": refusal["game"]["revision"]})
    assert (refusal["moved_on"], len(again.json()["rounds"])) == (True, 2)


def test_a_photo_is_not_booked_under_other_colours(api):
    start(api, colors=["blue", "black"])
    sent = api.post("/photos", files={"photo": PLAIN.read_bytes()}, data={"game": 1}).json()
    api.post("/games/1/colors", json={"colors": ["black", "blue"], "revision": 0})
    entry = {"review": {"photo": sent["photo"]}, "revision": 1}
    assert (api.post("/games/1/rounds", json=entry).status_code, rounds(api)) == (409, [])


def test_a_total_that_needs_twenties_is_asked_about_only_if_wanted(api):
    start(api, rules="tournament")
    entry = {"totals": [160, 20], "twenties": [2, 1], "revision": 0}
    question = api.post("/games/1/rounds", json=entry | {"ask": True})
    assert (question.status_code, question.json().get("fewest_twenties")) == (409, [8, 1])
    assert api.post("/games/1/rounds", json=entry).status_code == 200


def test_a_retry_books_once_and_a_second_phone_is_told(web):
    game = web.post("/api/games", json={"players": ["A", "B"]}).json()
    entry = {"totals": [60, 45], "revision": game["revision"], "request": "tap"}
    assert [web.post("/api/games/1/rounds", json=entry).status_code for _ in range(2)] == [200, 200]
    assert web.post("/api/games/1/rounds", json=entry | {"request": "other"}).status_code == 409
    assert len(web.get("/api/games/1").json()["rounds"]) == 1

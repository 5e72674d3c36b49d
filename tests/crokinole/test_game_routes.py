"""Tables, retries and conflicts, as the routes have them."""

import pytest

from tests.support import PLAIN


def start(api, players="AB", **terms):
    return api.post("/games", json={"players": list(players)} | terms)


def followed(api, **place):
    game = api.get("/state", params=place).json()["game"]
    return game and game["id"]


def rounds(api):
    return [(r["totals"], r["twenties"]) for r in api.get("/games/1").json()["rounds"]]


def test_a_game_at_another_table_moves_no_screen(api):
    start(api)
    start(api, "CD", table="2")
    assert [followed(api), followed(api, table="Table 2"), followed(api, table="3")] == [1, 2, None]
    api.post("/games/2/rematch", json={})
    assert [followed(api), followed(api, table="2"), followed(api, game=2)] == [1, 3, 2]
    assert [board["game"]["id"] for board in api.get("/tables").json()["boards"]] == [1, 3]
    assert api.get("/state?game=9").status_code == 404


def test_a_phone_that_asks_takes_no_unfinished_games_place_unasked(api):
    assert start(api, ask=True).status_code == 200
    refusal = start(api, "CD", ask=True)
    assert (refusal.status_code, refusal.json()["busy"], followed(api)) == (409, True, 1)
    assert [start(api, "CD", ask=True, new_table=True).json()["table"] for _ in "12"] == ["2", "3"]
    assert start(api, "EF", ask=True, replacing=1).json()["table"] == "1"
    assert start(api, "GH", ask=True, replacing=1).status_code == 409  # another phone was quicker
    assert api.post("/games/1/resume", json={"ask": True}).status_code == 409
    api.post("/games/1/resume", json={"ask": True, "new_table": True})
    assert [followed(api), followed(api, table="4")] == [4, 1]


def test_a_table_goes_with_its_last_game(api):
    start(api, table="2")
    api.post("/games/1/delete", json={"revision": 0})
    assert api.get("/state").json()["tables"] == ["1"]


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


def test_a_game_that_is_sent_again_is_that_game_as_its_sender_now_has_it(api):
    first = [start(api, request="tap", ask=True).json() for _ in range(8)]
    assert first == first[:1] * 8
    assert start(api, "AC", request="tap", ask=True).json()["players"] == ["A", "C"]
    api.post("/games/1/rounds", json={"totals": [5, 0], "revision": 0})
    assert (start(api, "AD", request="tap").status_code, followed(api)) == (409, 1)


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

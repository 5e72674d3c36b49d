import json

import pytest

LONE = "x\ud800"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        *(("/games", {name: LONE}) for name in ("first", "table", "request", "rules")),
        *(("/games", {name: ["red", LONE]}) for name in ("colors", "players")),
        ("/games", {"head_start": {LONE: 5}}),
        ("/games/1/colors", {"colors": ["red", LONE]}),
        ("/games/1/rematch", {"table": LONE}),
        ("/players/rename", {"old": LONE, "new": "C"}),
        ("/players/rename", {"old": "A", "new": LONE}),
    ],
)
def test_a_lone_surrogate_is_bad_input(api, path, fields):
    body = {"players": ["A", "B"], "revision": 0}
    api.post("/games", json=body)
    headers = {"content-type": "application/json"}
    answer = api.post(path, content=json.dumps(body | fields), headers=headers)
    assert answer.status_code == 400
    assert answer.json()["message"]

import logging
import socket

from tests.support import PLAIN


def test_a_reply_names_the_fields_that_meant_nothing(api):
    game = api.post("/games?tabel=2", json={"players": ["A", "B"], "colours": []}).json()
    assert (game["players"], game["ignored"]) == (["A", "B"], ["tabel", "colours"])
    assert "ignored" not in api.get("/state?table=1").json()
    assert api.post("/pairing-code", json={"new": 1}).json()["ignored"] == ["new"]
    form = {"files": {"photo": b"x"}, "data": {"overhung": "1"}}
    assert api.post("/score", **form).json()["ignored"] == ["overhung"]
    photo = api.post("/photos", files={"photo": PLAIN.read_bytes()}).json()["photo"]
    corrections = [{"action": "remove", "disc": 1, "why": ""}]
    review = {"photo": photo, "corrections": corrections, "twenties": {"black": 1}}
    assert api.post("/review", json=review).json()["ignored"] == ["corrections.0.why"]


def test_a_screen_that_hangs_up_at_once_leaves_no_traceback(api, caplog):
    logging.getLogger("uvicorn.error").addHandler(caplog.handler)
    for _ in range(5):
        with socket.create_connection((api.base_url.host, api.base_url.port), timeout=30) as link:
            link.sendall(b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert [api.get("/state").status_code for _ in range(5)] == [200] * 5
    assert not [record for record in caplog.records if record.exc_info]

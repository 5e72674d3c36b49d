import json
import logging
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from crokinole.drawing import to_jpeg
from crokinole.web.access import PAIRING_TRIES, load_key
from crokinole.web.guard import MAX_UPLOAD_BYTES
from scoring.errors import CrokinoleError
from tests.support import PLAIN, PLAIN_TOTALS, picture, scanned, totals

KEY = "a-key"
LONE = "x\ud800"


def client_of(site):
    return httpx.Client(base_url=site.url, trust_env=False, timeout=120)


@pytest.fixture
def web(serve):
    with client_of(serve()) as client:
        yield client


def test_the_score_route_answers_as_the_command_does(web, cli):
    answer = web.post("/api/score", files={"photo": (str(PLAIN), PLAIN.read_bytes())})
    assert answer.status_code == 200
    assert answer.json() | {"source": ""} == cli("score", PLAIN, "--json").json | {"source": ""}
    for content, status in ((b"text", "unreadable"), (to_jpeg(picture("low") * 0), "no_board")):
        answer = web.post("/api/score", files={"photo": ("a.jpg", content)})
        assert (answer.status_code, answer.json()["status"]) == (422, status)
    assert "photo" in web.post("/api/score").json()["message"]


def test_twenty_uploads_at_once_while_the_scoreboard_answers(web):
    with ThreadPoolExecutor(20) as pool:
        uploads = [
            pool.submit(web.post, "/api/score", files={"photo": PLAIN.read_bytes()})
            for _ in range(20)
        ]
        uploads[0].result()
        assert web.get("/api/state").status_code == 200
        assert not all(upload.done() for upload in uploads)
        assert [totals(upload.result().json()) for upload in uploads] == [PLAIN_TOTALS] * 20


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(serve):
    with socket.create_connection(("127.0.0.1", serve().port), timeout=30) as link:
        head = (
            f"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: {MAX_UPLOAD_BYTES + 1}"
        )
        link.sendall(f"{head}\r\n\r\n".encode())
        assert link.recv(99).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_limited_too(web):
    chunks = iter([b" " * 50_000] * 5)
    assert (
        web.post(
            "/api/games", content=chunks, headers={"content-type": "application/json"}
        ).status_code
        == 413
    )


@pytest.mark.parametrize(
    "headers", [{"host": "other.example"}, {"origin": "http://other.example"}, {"origin": "null"}]
)
def test_foreign_hosts_and_origins_are_refused(web, headers):
    assert web.post("/api/games", json={"players": ["A", "B"]}, headers=headers).status_code == 403
    assert web.get("/api/state").json()["game"] is None


def test_on_a_network_everything_needs_the_key(serve):
    with client_of(serve(KEY)) as web:
        for path in (
            "/",
            "/tv",
            "/static/app.js",
            "/api/state",
            "/api/state?key=%C3%A9",
            "/nothing",
        ):
            assert web.get(path).status_code == 401
        assert web.post("/api/score", files={"photo": b"x"}).status_code == 401
        assert web.get("/api/state", headers={"authorization": f"Bearer {KEY}"}).status_code == 200
        assert "HttpOnly" in web.get("/", params={"key": KEY}).headers["set-cookie"]
        assert web.get("/api/state").status_code == 200


def test_a_pairing_code_has_few_tries(serve):
    site = serve(KEY)
    with client_of(site) as web:
        statuses = [web.post("/tv", data={"code": "no"}).status_code for _ in range(PAIRING_TRIES)]
        assert statuses == [401] * (PAIRING_TRIES - 1) + [429]
        assert web.post("/tv", data={"code": site.access.code}).status_code == 429
        code = site.access.renew_code()
        paired = web.post("/tv?table=2", data={"code": f"{code[:3]} {code[3:]}"})
        assert (paired.status_code, paired.headers["location"]) == (303, "/tv?table=2")
        assert web.get("/api/state").status_code == 200


def test_the_key_outlives_a_restart_until_it_is_reset(home):
    key = load_key()
    assert key == load_key() != load_key(reset=True)
    (home / "access.json").write_text(json.dumps({"format_version": 1, "key": "stored"}))
    assert load_key() == "stored"
    (home / "access.json").write_text("{")
    with pytest.raises(CrokinoleError, match="reset-key"):
        load_key()


def test_a_retry_books_once_and_a_second_phone_is_told(web):
    game = web.post("/api/games", json={"players": ["A", "B"]}).json()
    entry = {"totals": [60, 45], "revision": game["revision"], "request": "tap"}
    assert [web.post("/api/games/1/rounds", json=entry).status_code for _ in range(2)] == [200, 200]
    assert web.post("/api/games/1/rounds", json=entry | {"request": "other"}).status_code == 409
    assert len(web.get("/api/games/1").json()["rounds"]) == 1


def test_a_port_in_use(serve, cli):
    done = cli("serve", "--port", serve().port, "--no-open")
    assert (done.code, "is in use" in done.err) == (1, True)


def test_a_tables_qr_code_holds_its_name_and_the_key(serve):
    site = serve(KEY)
    with client_of(site) as web:
        assert web.get("/api/qr").status_code == 401
        png = web.get("/api/qr", params={"key": KEY, "table": "A&B 2"}).content
    assert scanned(png).endswith(f":{site.port}/?key={KEY}&table=A%26B+2")


def test_a_scene_has_all_that_the_score_has(api, scored):
    scene = api.post("/photos", files={"photo": PLAIN.read_bytes()}).json()
    record = scored("overhead").as_dict()
    assert record.keys() <= scene.keys()
    assert record["discs"][0].keys() <= scene["discs"][0].keys()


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
    assert (answer.status_code, bool(answer.json()["message"])) == (400, True)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_during_a_stalled_upload_prints_no_traceback(command):
    with subprocess.Popen(
        [*command, "serve", "--port", "0", "--no-open"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        port = int(server.stderr.readline().rstrip("/\n").rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port), timeout=60) as link:
            link.sendall(
                b"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n"
                b"Content-Type: multipart/form-data; boundary=b\r\nExpect: 100-continue\r\n\r\n"
            )
            assert b"100" in link.recv(99)  # the route is waiting for the body
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0


def test_a_screen_that_hangs_up_at_once_leaves_no_traceback(api, caplog):
    logging.getLogger("uvicorn.error").addHandler(caplog.handler)
    for _ in range(5):
        with socket.create_connection((api.base_url.host, api.base_url.port), timeout=30) as link:
            link.sendall(b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert [api.get("/state").status_code for _ in range(5)] == [200] * 5
    assert not [record for record in caplog.records if record.exc_info]

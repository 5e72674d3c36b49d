import socket

import httpx
import pytest

from crokinole.web.access import Access
from crokinole.web.guard import MAX_UPLOAD_BYTES, Guard
from tests.crokinole.web.clients import KEY, WIFI, client_of, secure_client_of
from tests.support import scanned


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(serve):
    with socket.create_connection(("127.0.0.1", serve().port), timeout=30) as link:
        head = (
            f"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: {MAX_UPLOAD_BYTES + 1}"
        )
        link.sendall(f"{head}\r\n\r\n".encode())
        assert link.recv(99).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_limited_too(web):
    chunks = iter([b" " * 50_000] * 5)
    answer = web.post("/api/games", content=chunks, headers={"content-type": "application/json"})
    assert answer.status_code == 413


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


def test_a_named_host_is_ours_and_the_key_goes_to_no_other(serve, adapters):
    adapters(wlan0=f"{WIFI}/24")
    site = serve("k", host="den.example")
    headers = {"host": "den.example", "authorization": "Bearer k"}
    with httpx.Client(base_url=site.url, headers=headers, trust_env=False) as web:
        assert scanned(web.get("/api/qr").content) == f"http://den.example:{site.port}/?key=k"
        assert web.get("/api/qr?host=other.example").status_code == 400


def test_https_has_the_same_guard_and_sends_other_devices_to_plain_http(serve):
    site = serve("k", https=True)
    with secure_client_of(site) as web:
        assert web.get("/api/state").status_code == 401
        assert web.get("/?key=k").status_code == 200
        own = str(web.base_url)
        origins = own, own.replace("https", "http"), site.url
        codes = [web.post("/api/camera/stop", headers={"origin": o}).status_code for o in origins]
        assert codes == [200, 403, 403]
        assert web.get("/api/addresses").json()["port"] == site.port


def test_no_websocket_passes_the_guard():
    sent = []

    async def note(message):
        sent.append(message["type"])

    async def accepting(scope, receive, send):
        await send({"type": "websocket.accept"})

    with pytest.raises(StopIteration):  # it has nothing to wait for
        Guard(accepting, Access())({"type": "websocket", "path": "/"}, None, note).send(None)
    assert sent == ["websocket.close"]

import ssl
import stat
import sys
from contextlib import closing
from datetime import timedelta

import httpx
import pytest

from crokinole.web import certificate
from crokinole.web.access import Access
from crokinole.web.certificate import Certificate
from crokinole.web.guard import Guard
from crokinole.web.server import Https, listen, port_of


def test_the_certificate_is_private_and_kept_until_it_no_longer_serves(monkeypatch):
    path = Certificate("10.1.2.20").path
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600

    def is_renewed(host):
        before = path.read_bytes()
        return Certificate(host).path.read_bytes() != before

    assert [is_renewed(host) for host in ("10.1.2.20", "localhost")] == [False, False]
    assert [is_renewed(host) for host in ("10.1.2.21", "den.local", "den.local")] == [1, 1, 0]
    for damaged in (b"", path.read_bytes()[:-100]):
        path.write_bytes(damaged)
        assert is_renewed("den.local")
    monkeypatch.setattr(certificate, "RENEWED_BEFORE", timedelta(days=821))
    assert is_renewed("den.local")


def test_https_is_on_the_next_port_or_else_on_any():
    with listen(0, lan=False) as plain, closing(Https.beside(plain, "localhost").listener) as first:
        second = Https.beside(plain, "localhost")
        with second.listener:
            assert port_of(second.listener) not in (port_of(plain), port_of(first))


def client_of(site, **headers):
    trust = ssl.create_default_context(cafile=site.access.https.certificate.path)
    base = f"https://127.0.0.1:{port_of(site.access.https.listener)}"
    return httpx.Client(base_url=base, verify=trust, headers=headers, trust_env=False)


def test_https_has_the_same_guard_and_sends_other_devices_to_plain_http(serve):
    site = serve("k", https=True)
    with client_of(site) as web:
        assert web.get("/api/state").status_code == 401
        assert web.get("/?key=k").status_code == 200
        own = str(web.base_url)
        origins = own, own.replace("https", "http"), site.url
        codes = [web.post("/api/camera/stop", headers={"origin": o}).status_code for o in origins]
        assert codes == [200, 403, 403]
        assert web.get("/api/addresses").json()["port"] == site.port


def test_an_address_that_is_new_since_the_start_gets_a_certificate(serve):
    site = serve("k", host="den.example", https=True)
    key = {"authorization": "Bearer k"}
    as_den = {"sni_hostname": "den.example"}
    with client_of(site, **key) as web, pytest.raises(httpx.ConnectError, match="mismatch"):
        web.get("/api/state", extensions=as_den)
    asked = httpx.post(
        f"{site.url}/api/camera/secure-page", headers=key | {"host": "den.example"}, trust_env=False
    )
    port = port_of(site.access.https.listener)
    assert asked.json() == {"address": f"https://den.example:{port}/?key=k"}
    with client_of(site, **key) as web:
        assert web.get("/api/state", extensions=as_den).status_code == 200


def test_no_websocket_passes_the_guard():
    sent = []

    async def note(message):
        sent.append(message["type"])

    async def accepting(scope, receive, send):
        await send({"type": "websocket.accept"})

    with pytest.raises(StopIteration):  # it has nothing to wait for
        Guard(accepting, Access())({"type": "websocket", "path": "/"}, None, note).send(None)
    assert sent == ["websocket.close"]

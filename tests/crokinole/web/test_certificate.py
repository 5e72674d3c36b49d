import stat
import sys
from datetime import timedelta

import httpx
import pytest

from crokinole.web import certificate
from crokinole.web.certificate import Certificate
from crokinole.web.server import port_of
from tests.crokinole.web.clients import secure_client_of


def test_the_certificate_is_private_and_kept_until_it_no_longer_serves(monkeypatch):
    path = Certificate("10.1.2.20").path
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600

    def is_renewed(host):
        before = path.read_bytes()
        return Certificate(host).path.read_bytes() != before

    assert not is_renewed("10.1.2.20")
    assert not is_renewed("localhost")
    assert is_renewed("10.1.2.21")
    assert is_renewed("den.local")
    assert not is_renewed("den.local")
    for damaged in (b"", path.read_bytes()[:-100]):
        path.write_bytes(damaged)
        assert is_renewed("den.local")
    monkeypatch.setattr(certificate, "RENEWED_BEFORE", timedelta(days=821))
    assert is_renewed("den.local")


def test_an_address_that_is_new_since_the_start_gets_a_certificate(serve):
    site = serve("k", host="den.example", https=True)
    key = {"authorization": "Bearer k"}
    as_den = {"sni_hostname": "den.example"}
    with secure_client_of(site, **key) as web, pytest.raises(httpx.ConnectError, match="mismatch"):
        web.get("/api/state", extensions=as_den)
    asked = httpx.post(
        f"{site.url}/api/camera/secure-page", headers=key | {"host": "den.example"}, trust_env=False
    )
    port = port_of(site.access.https.listener)
    assert asked.json() == {"address": f"https://den.example:{port}/?key=k"}
    with secure_client_of(site, **key) as web:
        assert web.get("/api/state", extensions=as_den).status_code == 200

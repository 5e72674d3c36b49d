import json

import pytest

from crokinole.web.access import PAIRING_TRIES, load_computer_key, load_key
from scoring.errors import CrokinoleError
from tests.crokinole.web.clients import KEY, client_of
from tests.support import scanned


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


def test_the_computers_key_is_its_own_and_needs_no_writable_folder(home, monkeypatch):
    assert load_key() != load_computer_key() == load_computer_key() != load_computer_key(reset=True)
    (home / "computer.json").write_text(json.dumps({"format_version": 1, "key": "stored"}))
    assert load_computer_key() == "stored"
    monkeypatch.setenv("CROKINOLE_HOME", str(home / "computer.json" / "no folder"))
    assert load_computer_key() != load_computer_key()


def test_a_tables_qr_code_holds_its_name_and_the_key(serve):
    site = serve(KEY)
    with client_of(site) as web:
        assert web.get("/api/qr").status_code == 401
        png = web.get("/api/qr", params={"key": KEY, "table": "A&B 2"}).content
    assert scanned(png).endswith(f":{site.port}/?key={KEY}&table=A%26B+2")

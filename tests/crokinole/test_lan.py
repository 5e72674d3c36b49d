"""Other devices: the address that they are given, and how they pair."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import cv2
import httpx
import ifaddr
import numpy as np
import pytest
from playwright.sync_api import expect

from crokinole.web.addresses import addresses_to_offer, parse_host
from scoring.errors import InputError
from tests.page import TELEVISION, start_game, tap
from tests.support import scanned

WIFI, TUNNEL = "10.1.2.20", "192.168.77.6"
# Run on the phone: one request, with a jar of cookies that outlasts it.
BROWSER = """
import json, sys, httpx
url, form, cookies = json.loads(sys.argv[1])
terms = {"follow_redirects": True, "trust_env": False, "timeout": 30, "verify": False}
with httpx.Client(cookies=cookies, **terms) as web:
    answer = web.request("POST" if form else "GET", url, data=form)
    print(json.dumps([answer.status_code, str(answer.url), answer.content.hex(), {**web.cookies}]))
"""


@pytest.fixture
def adapters(monkeypatch):
    def install(**addresses):
        found = []
        for name, address in {"lo": "127.0.0.1/8", **addresses}.items():
            host, prefix = address.split("/")
            ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(host, int(prefix), name)]
            found.append(ifaddr.Adapter(name, name, ips))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return install


@pytest.mark.parametrize(
    ("adapter", "address"),
    [
        ("tun0", "192.168.77.6/24"),
        ("utun4", "10.8.0.6/24"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("docker0", "172.17.0.1/16"),
        ("office", "10.64.0.9/32"),
        ("guests", "192.168.56.1/24"),
        ("mesh", "100.101.102.103/10"),
        ("Ethernet 2", "169.254.3.4/16"),
    ],
)
def test_the_rooms_network_is_offered_first(adapters, adapter, address):
    adapters(**{adapter: address}, wlan0=f"{WIFI}/24")
    assert [offer.host for offer in addresses_to_offer()] == [WIFI, address.split("/")[0]]


def test_with_no_network_that_is_said(adapters):
    adapters()
    assert [offer.adapter for offer in addresses_to_offer()] == ["no network"]


def test_an_address_as_people_type_it():
    assert {parse_host(typed) for typed in (" Den.local ", "http://den.local/")} == {"den.local"}
    for typed in ("", "0.0.0.0", "den:8420", "a b", "::1", "den/tv"):
        with pytest.raises(InputError, match="with no port"):
            parse_host(typed)


def test_a_named_host_is_ours_and_the_key_goes_to_no_other(serve, adapters):
    adapters(wlan0=f"{WIFI}/24")
    site = serve("k", host="den.example")
    headers = {"host": "den.example", "authorization": "Bearer k"}
    with httpx.Client(base_url=site.url, headers=headers, trust_env=False) as web:
        assert scanned(web.get("/api/qr").content) == f"http://den.example:{site.port}/?key=k"
        assert web.get("/api/qr?host=other.example").status_code == 400


def test_screens_offers_the_computers_addresses_and_never_loopback(serve, visit, adapters):
    adapters(tun0=f"{TUNNEL}/24", wlan0=f"{WIFI}/24")
    site = serve("k")
    page = visit(f"{site.url}/?key=k")
    tap(page, "Screens")
    expect(page.locator(".address")).to_have_text(f"{WIFI}:{site.port}/tv")
    page.get_by_label("Try another").select_option(TUNNEL)
    expect(page.locator(".address")).to_have_text(f"{TUNNEL}:{site.port}/tv")
    png = page.request.get(site.url + page.locator(".qr").get_attribute("src")).body()
    assert scanned(png) == f"http://{TUNNEL}:{site.port}/?key=k"


def test_after_a_new_key_a_television_pairs_again_and_stays_as_it_was(serve, visit):
    start_game()
    site = serve("old")
    tv = visit(f"{site.url}/tv?key=old&hide=1", TELEVISION)
    expect(tv.get_by_text("Ann")).to_be_visible()
    site.access.key = "new"
    expect(tv.get_by_role("heading", name="Pair this screen")).to_be_visible()
    expect(tv.locator("body")).not_to_contain_text("QR")
    for code in ("wrong", site.access.code):
        tv.get_by_role("textbox").fill(code)
        with tv.expect_navigation():
            tv.keyboard.press("Enter")
    expect(tv.locator(".chip")).to_have_text(["Starts"])
    assert tv.url == f"{site.url}/tv?hide=1"


class Machine:
    """A network namespace, which lasts as long as a `cat` that waits in it."""

    def __init__(self, stack, *unshare):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = stack.enter_context(subprocess.Popen([*unshare, "sh", "-c", "echo; cat"], **pipes))
        if not holder.stdout.readline():
            pytest.skip("--lan was not tested: this system allows no network namespaces")
        self.pid, self.cookies = holder.pid, {}
        self.enter = ["nsenter", f"--target={self.pid}", "-U", "-n", "--preserve-credentials"]

    def ip(self, *commands):
        batch = "\n".join(commands).encode()
        if subprocess.run([*self.enter, "ip", "-batch", "-"], input=batch).returncode:
            pytest.skip("--lan was not tested: this system cannot link network namespaces")

    def open(self, url, **form):
        asked = json.dumps([url, form, self.cookies])
        printed = subprocess.check_output([*self.enter, sys.executable, "-c", BROWSER, asked])
        status, self.url, body, self.cookies = json.loads(printed)
        self.body = bytes.fromhex(body)
        return status


@pytest.fixture
def room():
    """A computer whose default route is a VPN, and a phone that shares only its Wi-Fi."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("--lan was not tested: that needs Linux's unshare, nsenter and ip")
    with ExitStack() as stack:
        computer = Machine(stack, "unshare", "--map-root-user", "--net")
        phone = Machine(stack, *computer.enter, "unshare", "--net")
        computer.ip(
            "link add name tun0 type veth peer name far0",
            f"link add name wlan0 type veth peer name wlan1 netns {phone.pid}",
            f"address add {TUNNEL}/24 dev tun0",
            f"address add {WIFI}/24 dev wlan0",
            *(f"link set {name} up" for name in ("lo", "tun0", "far0", "wlan0")),
            "route add default dev tun0",
        )
        phone.ip("address add 10.1.2.30/24 dev wlan1", "link set wlan1 up")
        yield computer, phone


@pytest.fixture
def announced(room, command, monkeypatch):
    """Starts `serve` on the computer, and gives what it prints."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    with ExitStack() as stack:

        def start(*flags):
            line = [*room[0].enter, *command, "serve", "--no-open", *flags]
            server = subprocess.Popen(line, stderr=subprocess.PIPE, encoding="utf-8")
            stack.enter_context(server)
            stack.callback(server.terminate)
            printed = ""
            while "Ctrl-C" not in printed:
                printed += server.stderr.readline() or pytest.fail(printed)
            return printed

        yield start


def scanned_from_terminal(printed):
    """Each character holds two modules, one above the other."""
    lines = [line for line in printed.splitlines() if "█" in line]
    light = [[mark in half for mark in line] for line in lines for half in ("█▀", "█▄")]
    grey = np.pad(np.array(light[:-1], np.uint8), 4, constant_values=1).repeat(8, 0).repeat(8, 1)
    return scanned(cv2.imencode(".png", grey * 255)[1].tobytes())


def test_a_phone_and_a_television_get_in_from_another_machine(room, announced):
    phone, printed = room[1], announced("--lan")
    base = f"http://{WIFI}:8420"
    assert f"{TUNNEL} (tun0)" in printed
    assert phone.open(f"{base}/api/state") == 401

    entrance = scanned_from_terminal(printed)
    assert entrance.startswith(f"{base}/?key=")
    assert (phone.open(entrance), phone.open(f"{base}/api/qr")) == (200, 200)
    assert scanned(phone.body) == entrance
    assert phone.open(f"https://{WIFI}:8421/api/camera") == 200
    assert phone.open(f"{base}/api/camera/devices") == 403

    television, phone.cookies = phone, {}
    address, code = re.search(r"open (\S+/tv) .*code\s+(\d+)", printed, re.DOTALL).groups()
    assert television.open(f"{address}?hide=1", code="wrong") == 401
    assert television.open(f"{address}?hide=1", code=code) == 200
    assert (television.url, television.open(f"{base}/api/state")) == (f"{base}/tv?hide=1", 200)


def test_the_address_can_be_named(announced):
    printed = announced("--address", TUNNEL)
    assert scanned_from_terminal(printed).startswith(f"http://{TUNNEL}:8420/?key=")
    assert f"{WIFI} (wlan0)" in printed

import pytest

from crokinole.web.addresses import addresses_to_offer, parse_host
from scoring.errors import InputError
from tests.crokinole.web.clients import WIFI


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

from contextlib import closing

from crokinole.web.server import Https, listen, port_of


def test_https_is_on_the_next_port_or_else_on_any():
    with listen(0, lan=False) as plain, closing(Https.beside(plain, "localhost").listener) as first:
        second = Https.beside(plain, "localhost")
        with second.listener:
            assert port_of(second.listener) not in (port_of(plain), port_of(first))

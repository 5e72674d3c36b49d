"""Using the page, in a browser."""

from playwright.sync_api import expect

from crokinole.games import seating
from crokinole.games.store import Store
from scoring.game import set_up

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def start_game(players=("Ann", "Bob"), table=None, **terms):
    setup = set_up(players, first=0, **{"colors": ["blue", "black"]} | terms)
    return seating.start(Store(), setup, seating.Seat(table))


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def send_photo(page, path):
    with page.expect_file_chooser() as chooser:
        tap(page, "Photograph the board")
    chooser.value.set_files(path)


def expect_totals(page, *totals):
    expect(page.locator(".side .total")).to_have_text(list(map(str, totals)))

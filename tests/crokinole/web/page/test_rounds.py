"""Typed rounds, lost answers and conflicts."""

import pytest
from playwright.sync_api import expect

from crokinole.games import booking
from crokinole.games.store import Store
from scoring.game import Round
from scoring.rules import Rules
from tests.page import (
    control,
    expect_closed,
    expect_in_sight,
    expect_totals,
    hand_on,
    played,
    send_photo,
    sheet_of,
    start_game,
    tap,
    type_totals,
)
from tests.support import PLAIN


def test_a_twenty_that_is_added_after_a_lost_answer_counts(serve, visit):
    start_game()
    page = visit(serve().url)
    expect(page.locator(".status")).to_be_visible()
    send_photo(page, PLAIN)
    page.route("**/rounds", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Book round 1")
    expect(page.locator("#toast")).to_contain_text("No answer came")
    tap(page, "Add a 20 for black")
    expect_totals(page, 65, 50)
    tap(page, "Book round 1")
    expect(page.locator(".status")).to_be_visible()
    assert played() == [(65, 50, 0, 1)]

    tap(page, "Round 1: 65 to 50")
    page.get_by_label("of which 20s").last.fill("2")
    expect(page.get_by_label("Bob: total")).to_have_value("70")
    tap(page, "Save")
    expect(page.locator(".points")).to_have_text(["0", "5"])


@pytest.mark.parametrize(
    ("opener", "button", "rounds"),
    [
        ("Type the totals", "Book the round", [(5, 0, 0, 0), (10, 0, 0, 0), (0, 15, 0, 0)]),
        ("Round 1: 5 to 0", "Save", [(0, 15, 0, 0), (10, 0, 0, 0)]),
    ],
)
def test_after_a_conflict_trying_again_works(serve, visit, opener, button, rounds):
    booking.book(Store(), start_game().id, Round((5, 0), (0, 0)))
    page = visit(serve().url)
    tap(page, opener)
    type_totals(page, Ann=0, Bob=15)
    booking.book(Store(), 1, Round((10, 0), (0, 0)))
    tap(page, button)
    expect(sheet_of(page).locator(".error")).to_contain_text("Someone else")
    tap(page, button)
    expect_closed(page)
    assert played() == rounds


def test_a_total_that_needs_twenties_is_asked_about(serve, visit):
    start_game(rules=Rules.TOURNAMENT)
    page = visit(serve().url)
    for answer in ("Count those 20s", "Leave them as typed"):
        tap(page, "Type the totals")
        type_totals(page, Ann=160, Bob=0)
        tap(page, "Book the round")
        expect(sheet_of(page)).to_contain_text("cannot make 160 from 8 discs")
        tap(page, answer)
        expect_closed(page)
    assert played() == [(160, 0, 8, 0), (160, 0, 0, 0)]


def test_typed_totals_errors_a_double_tap_and_the_standings(serve, visit):
    start_game()
    page = visit(serve().url)
    tap(page, "Type the totals")
    for total, answer in ((500, "more than 12 discs"), (7, "multiple of 5"), (100, "Ann won")):
        type_totals(page, Ann=total, Bob=0)
        tap(page, "Book the round")
        expect_in_sight(page.get_by_text(answer))
    tap(page, "Undo last")
    hand_on(page).tap_again()  # neither confirms, nor closes the question
    expect(sheet_of(page)).to_contain_text("Undo round 1")
    tap(page, "Close")
    tap(page, "History")
    expect(page.locator("tbody tr").first).to_have_text("1Ann1 won, 0 lost20")
    page.get_by_role("link", name="Ann v Bob").tap()
    expect(control(page, "Round 1: 100 to 0")).to_be_visible()

"""Keeping games on the page: several boards, lost answers, conflicts and the history."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.history import write_version_1
from crokinole.games import booking
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.live.session import Session, WatchOptions
from scoring.game import Round
from scoring.rules import Rules
from tests.page import TELEVISION, expect_totals, send_photo, start_game, tap
from tests.scripted import ScriptedBoard
from tests.support import PLAIN


def played(game_id=1):
    rounds = Store().game(Place(game_id)).rounds
    return [(*stored.played.totals, *stored.played.twenties) for stored in rounds]


def type_totals(page, **totals):
    for name, total in totals.items():
        page.get_by_label(f"{name}: total").fill(str(total))


def new_game(page, *players):
    tap(page, "New game")
    for seat, name in enumerate(players, 1):
        page.get_by_role("textbox", name=f"Player {seat}").fill(name)
    tap(page, "Start the game")


def expect_sides(page, *names):
    expect(page.locator(".column .name, .column h2")).to_have_text(list(names))


def expect_closed(page):
    expect(page.locator("dialog")).to_be_hidden()


def test_a_second_board_takes_neither_the_first_ones_screens_nor_its_rounds(serve, visit):
    start_game()
    site = serve()
    ann, cy, tv = visit(site.url), visit(site.url), visit(f"{site.url}/tv", TELEVISION)
    new_game(cy, "Cy", "Di")
    expect(cy.locator("dialog")).to_contain_text("Ann v Bob is not finished")
    assert not re.search("table", cy.content().replace("<table", "") + tv.inner_text("body"), re.I)
    tap(cy, "Yes, at another board")
    expect_sides(cy, "Cy", "Di")
    send_photo(ann, PLAIN)
    tap(ann, "Book round 1")
    expect(tv.locator(".points")).to_have_text(["35", "0"])
    assert (played(1), played(2)) == ([(65, 30, 0, 0)], [])

    tv.get_by_label("Table").select_option("2")
    tap(cy, "Type the totals")
    type_totals(cy, Cy=0, Di=100)
    tap(cy, "Book the round")
    tap(cy, "Rematch")
    expect(cy.locator(".points")).to_have_text(["0", "0"])
    site.stop()
    site.start()
    cy.goto(site.url)
    for page, names in ((ann, ("Ann", "Bob")), (cy, ("Cy", "Di")), (tv, ("Cy", "Di"))):
        page.reload()
        expect_sides(page, *names)
    tv.get_by_label("Table").select_option(label="All tables")
    expect(tv.locator(".strip strong")).to_have_text(["35", "0", "0", "0"])
    cy.get_by_role("link", name="Table 2").click()
    tap(cy, "Play here")
    expect_sides(cy, "Ann", "Bob")


def test_a_game_that_was_put_aside_is_resumed_and_another_is_deleted(serve, visit):
    start_game()
    page = visit(serve().url)
    new_game(page, "Cy", "Di")
    tap(page, "No, take this board over")
    expect_sides(page, "Cy", "Di")
    tap(page, "This game")
    page.get_by_label("Cy: discs").select_option("red")
    tap(page, "Change the colours")
    expect(page.locator(".column small")).to_have_text(["red", "black"])
    for label in ("This game", "Abandon", "Abandon it"):
        tap(page, label)
    expect_closed(page)
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Ann v Bob").click()
    tap(page, "Resume this game")
    expect(page.get_by_role("button", name="Type the totals")).to_be_visible()
    expect_sides(page, "Ann", "Bob")
    assert "table" not in (page.url + page.inner_text("body")).lower()
    for label in ("This game", "Delete", "Delete it"):
        tap(page, label)
    expect(page.locator(".status")).to_have_text("Abandoned")


def test_one_against_two_with_a_head_start(serve, visit):
    page = visit(serve().url)
    tap(page, "Start a game")
    page.get_by_label("Who plays").select_option(label="One against two")
    for seat, name in enumerate(("Mum", "Jo", "Kit"), 1):
        page.get_by_role("textbox", name=f"Player {seat}").fill(name)
    page.get_by_label("Head start 2").fill("30")
    tap(page, "Start the game")
    expect_sides(page, "Mum", "Jo & Kit")
    expect(page.locator(".points")).to_have_text(["0", "30"])


def test_a_twenty_that_is_added_after_a_lost_answer_counts(serve, visit):
    start_game()
    page = visit(serve().url)
    expect(page.locator(".status")).to_be_visible()
    send_photo(page, PLAIN)
    page.route("**/rounds", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Book round 1")
    expect(page.locator("#toast")).to_contain_text("Cannot reach")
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
    expect(page.locator("dialog .error")).to_contain_text("Someone else")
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
        expect(page.locator("dialog")).to_contain_text("cannot make 160 from 8 discs")
        tap(page, answer)
        expect_closed(page)
    assert played() == [(160, 0, 8, 0), (160, 0, 0, 0)]


def test_a_camera_is_taken_on_and_its_round_taken_back_only_when_confirmed(serve, visit):
    start_game(discs=2)
    session = Session(WatchOptions(discs=2))
    page, board = (
        visit(serve(sessions=[session]).url),
        ScriptedBoard(session.tell, ("blue", "black")),
    )
    tap(page, "Book them for Ann v Bob")
    expect(page.get_by_label("Booking")).to_have_count(0)
    page.get_by_role("link", name="Live").click()
    board.play(15, 10, 5, 5)
    board.lift()
    tap(page, "Take back round 1 (20-15)")
    assert played() == [(20, 15, 0, 0)]
    tap(page, "Take it back")
    expect(page.locator(".points")).to_have_text(["0", "0"])
    tap(page, "Redo the round of 20-15")
    expect(page.locator(".points")).to_have_text(["5", "0"])
    expect(page.get_by_role("button", name="Add 20s to it, or correct it")).to_be_visible()


def test_the_history_pages_filters_renames_and_exports(serve, visit, home):
    home.mkdir()
    write_version_1(home / "games.sqlite", 205, 1, b"")
    booking.book(Store(), start_game().id, Round((5, 0), (0, 0)))
    page = visit(f"{serve().url}/#/history")
    expect(page.locator("a.row")).to_have_count(200)
    tap(page, "Older games")
    expect(page.locator("a.row")).to_have_count(206)
    page.get_by_label("Whose").select_option("Bob")
    expect(page.locator("a.row")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 3
    tap(page, "Tonight")
    expect(page.locator("tbody button")).to_have_text(["Ann", "Bob"])
    tap(page, "Ann")
    page.get_by_label("Name in every game").fill("Player 3")
    tap(page, "Rename")
    tap(page, "Join them")
    expect(page.locator("tbody button")).to_have_text(["Player 3", "Bob"])

"""The page in a real headless Chromium, at the sizes of a phone and of a television."""

import cv2
import numpy as np
from playwright.sync_api import expect

from calibration.camera import unit_circle
from calibration.find import calibrate
from crokinole import pipeline, samples
from crokinole.games import booking
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from scoring.game import Round
from scoring.position import Action, Correction
from scoring.rules import Rules
from tests.page import TELEVISION, expect_totals, send_photo, start_game, tap
from tests.support import PLAIN, free_spot, picture, true_camera, with_close_call

MARKUP = "<img src=x onerror=alert(1)>"


def on_screen(page, xy_mm):
    pixel = true_camera("overhead").to_pixels(np.array(xy_mm, float), 0).tolist()
    script = """(svg, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    page.evaluate("scrollTo(0, 0)")
    return page.locator("svg.board").evaluate(script, pixel)


def test_a_first_visit_tries_the_sample(serve, visit):
    page = visit(serve().url)
    tap(page, "Try a sample photo")
    expect(page.get_by_role("heading", level=1)).to_contain_text("wins the round by")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_from_a_new_game_through_a_photo_to_the_television_and_back(serve, visit):
    site = serve()
    phone, tv = visit(site.url), visit(f"{site.url}/tv", TELEVISION)
    tap(phone, "Start a game")
    phone.get_by_role("textbox", name="Player 1").fill(MARKUP)
    phone.get_by_role("textbox", name="Player 2").fill("Zo\u00eb")
    phone.get_by_label("Discs 2").select_option("blue")
    tap(phone, "Start the game")
    expect(tv.get_by_role("heading")).to_have_text([MARKUP, "Zo\u00eb"])
    expect(phone.locator(".status")).to_contain_text("has the hammer")
    send_photo(phone, PLAIN)
    tap(phone, "Add a 20 for black")
    expect_totals(phone, 50, 65)
    phone.get_by_role("button", name="Book round 1").dblclick()
    expect(tv.locator(".points")).to_have_text(["0", "15"])
    assert [stored.played for stored in Store().game().rounds] == [Round((50, 65), (1, 0))]

    tap(phone, "Round 1: 50 to 65")
    expect(phone.locator("dialog img")).to_be_visible()
    phone.get_by_label("Zo\u00eb: total").fill("70")
    tap(phone, "Save")
    expect(tv.locator(".points")).to_have_text(["0", "20"])
    tap(phone, "Undo last")
    tap(phone, "Undo it")
    expect(tv.locator(".points")).to_have_text(["0", "0"])
    tap(phone, "Redo the round of 50-70")
    expect(tv.locator(".points")).to_have_text(["0", "20"])


def test_each_kind_of_correction_even_across_a_restart(serve, visit):
    start_game()
    site = serve()
    page = visit(site.url)
    expect(page.locator(".status")).to_be_visible()
    send_photo(page, PLAIN)
    for choice, totals in (("Black", (50, 45)), ("5", (55, 30)), ("Remove this disc", (50, 30))):
        tap(page, "blue disc, 15")
        page.locator("dialog").get_by_role("button", name=choice, exact=True).click()
        expect_totals(page, *totals)
        tap(page, "Undo correction")
        expect_totals(page, 65, 30)
    start = on_screen(page, free_spot("overhead", 150))
    page.mouse.click(*start)
    page.locator("dialog").get_by_role("button", name="Black").click()
    expect_totals(page, 65, 40)
    site.stop()
    site.start()
    end = on_screen(page, np.multiply(free_spot("overhead", 150), 1.65))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    expect_totals(page, 65, 35)
    page.get_by_role("button", name="black disc, 15").first.press("Enter")
    tap(page, "0")
    expect_totals(page, 65, 20)


def test_a_doubt_is_enlarged_and_settled_with_one_tap(serve, visit, tmp_path):
    cv2.imwrite(str(tmp_path / "close.png"), with_close_call())
    page = visit(serve().url)
    send_photo(page, tmp_path / "close.png")
    doubt = page.locator(".doubt")
    expect(doubt).to_contain_text("Gap")
    expect(doubt.locator(".close-up")).to_be_visible()
    tap(page, "Clear: 10")
    expect(doubt).to_have_count(0)
    expect_totals(page, 30, 65)


def test_taps_show_where_a_board_without_lines_is(serve, visit, tmp_path, monkeypatch):
    # The search finds nothing, however good it may become.
    monkeypatch.setattr(pipeline, "calibrate", lambda bgr, **_: calibrate(np.zeros_like(bgr)))
    bgr, lines = picture("overhead"), np.zeros(picture("overhead").shape[:2], np.uint8)
    for radius in (101.6, 203.2):
        ring = true_camera("overhead").to_pixels(unit_circle(360) * radius)
        cv2.polylines(lines, [np.rint(ring).astype(np.int32)], True, 1, 11)
    cv2.imwrite(str(tmp_path / "worn.png"), cv2.inpaint(bgr, lines, 5, cv2.INPAINT_TELEA))
    page = visit(serve().url)
    send_photo(page, tmp_path / "worn.png")
    expect(page.get_by_role("heading", level=1)).to_have_text("No board found")
    for point in [(0, 0), *(unit_circle(5) * 304.8)]:
        page.mouse.click(*on_screen(page, point))
    expect(page.locator(".disc")).to_have_count(9)
    expect(page.get_by_text("The rings are hard to make out")).to_be_visible()


def test_typed_totals_errors_and_statistics(serve, visit):
    start_game()
    page = visit(serve().url)
    tap(page, "Type the totals")
    for total in ("500", "100"):
        page.get_by_label("Ann: total").fill(total)
        page.get_by_label("Bob: total").fill("0")
        tap(page, "Book the round")
        expect(
            page.get_by_text("more than 12 discs" if total == "500" else "Ann won")
        ).to_be_visible()
    page.get_by_role("link", name="History").click()
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(
        ["1", "Ann", "2", "1\u20110\u20110", "0"]
    )
    page.get_by_role("link", name="Ann v Bob").click()
    expect(page.get_by_role("button", name="Round 1: 100 to 0")).to_be_visible()


def test_a_television_pairs_hides_the_hammer_and_catches_up(serve, visit):
    start_game(rules=Rules.TOURNAMENT)
    site = serve("a-key")
    tv = visit(f"{site.url}/tv", TELEVISION)
    tv.get_by_role("textbox").fill(site.access.code)
    tap(tv, "Pair")
    expect(tv.locator(".chip")).to_have_text(["Starts"])
    tap(tv, "Show running score and hammer")
    expect(tv.locator(".chip")).to_have_text(["Starts", "Hammer"])
    site.stop()
    expect(tv.locator("#trouble")).to_be_visible()
    booking.book(Store(), 1, Round((5, 0), (0, 0)))
    site.start()
    expect(tv.locator(".points")).to_have_text(["2", "0"])
    overlay = visit(f"{site.url}/overlay?key=a-key", TELEVISION)
    expect(overlay.locator(".strip strong")).to_have_text(["2", "0"])
    expect(overlay.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_live_view_on_a_clip(serve, visit):
    start_game(colors=["red", "black"], discs=4)
    session = Session(place=Place())
    capture = cv2.VideoCapture(str(samples.CLIP))

    def play_until(time_s):
        while session.time_s < time_s:
            session.see(Frame(capture.read()[1], capture.get(cv2.CAP_PROP_POS_MSEC) / 1000))

    site = serve(sessions=[session])
    play_until(17.3)  # black has just missed
    page = visit(f"{site.url}/#/live", TELEVISION)
    expect_totals(page, 35, 30)
    expect(page.get_by_role("button", name="black disc, 15, to be lifted")).to_be_visible()
    expect(page.get_by_label("Last shot")).to_contain_text("Foul by black: a miss")
    assert page.locator(".path").count()
    tap(page, "Replay")
    expect(page.locator("canvas")).to_be_visible()
    tap(page, "Close")
    tap(page, "Not a foul")
    expect(page.locator(".lift")).to_have_count(0)
    tap(page, "red disc, 15")
    tap(page, "10")
    expect_totals(page, 30, 30)
    tap(page, "Undo changing a disc's value")
    expect_totals(page, 35, 30)
    tap(page, "red disc, 15")
    tap(page, "10")
    expect_totals(page, 30, 30)
    assert {session.watcher.position.value(disc) for disc in session.watcher.position.discs} == {15}
    session.correct(Correction(Action.ADD, color="red", xy_mm=(170, 170)))
    play_until(20.5)  # the corrections outlast the lifting of the other disc
    expect_totals(page, 35, 15)
    play_until(40)
    expect(page.locator(".points")).to_have_text(["0", "10"])

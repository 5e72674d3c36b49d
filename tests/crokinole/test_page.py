"""The page in a real headless Chromium, at the sizes of a phone and of a television."""

import os
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from calibration.camera import unit_circle
from crokinole import samples
from crokinole.games.store import Store
from crokinole.live.engine import Engine
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from scoring.game import Round, Rules, set_up
from scoring.play import Terms
from tests.support import PLAIN, free_spot, picture, true_camera, with_close_call

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        refuse = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        refuse("the page was not tested: install Chromium, or set CHROMIUM to its path")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def open_page(url, size=PHONE):
        contexts.append(browser.new_context(**size))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def start_game(**terms):
    return Store().start(set_up(["Ann", "Bob"], first=0, **{"colors": ["blue", "black"]} | terms))


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def send_photo(page, path):
    with page.expect_file_chooser() as chooser:
        tap(page, "Photograph the board")
    chooser.value.set_files(path)


def expect_totals(page, *totals):
    expect(page.locator(".side .total")).to_have_text(list(map(str, totals)))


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


def test_taps_show_where_a_board_without_lines_is(serve, visit, tmp_path):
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
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(["Ann", "1", "1", "100", "0"])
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
    Store().book(None, Round((5, 0), (0, 0)))
    site.start()
    expect(tv.locator(".points")).to_have_text(["2", "0"])
    overlay = visit(f"{site.url}/overlay?key=a-key", TELEVISION)
    expect(overlay.locator(".strip strong")).to_have_text(["2", "0"])
    expect(overlay.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_live_view_on_a_clip(serve, visit):
    game = start_game(colors=["red", "black"], discs=4)
    session = Session(Engine(Terms(discs=4), game.setup.colors), lambda event: None, game)
    capture = cv2.VideoCapture(str(samples.CLIP))

    def play_until(time_s):
        while session.engine.time_s < time_s:
            session.see(Frame(capture.read()[1], capture.get(cv2.CAP_PROP_POS_MSEC) / 1000))

    site = serve(session=session)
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
    play_until(20.5)  # the correction outlasts the lifting of the other disc
    expect_totals(page, 30, 15)
    play_until(40)
    expect(page.locator(".points")).to_have_text(["0", "15"])

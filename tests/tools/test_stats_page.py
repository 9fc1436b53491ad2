"""pgn-stats's web page, in headless Chromium."""

import shutil
from pathlib import Path

import pytest
from conftest import run
from playwright.sync_api import sync_playwright
from stats_games import archive, game, stats

OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = "</title></td><img src=x onerror=alert(1)>'&amp;"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = (
            shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        )
        assert program, "these tests need Chromium on the PATH"
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def open_page(browser):
    """Fails the test if the page asks for any other file or makes the browser complain."""
    events, pages = [], []

    def open_page(pgn, *args, width=1200, scheme="light"):
        run("pgn-stats", *args, "-o", "report.html", stdin=pgn, code=0)
        address = Path("report.html").resolve().as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
        page.on("request", lambda request: request.url == address or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def brightness(page, selector, name):
    color = page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{name}")
    return sum(map(int, color.removeprefix("rgb(").removesuffix(")").split(","))) / 3


def test_the_page_shows_the_counts(open_page):
    page = open_page(archive(), "--by", "player", "--explore", "start")
    whole = stats(stdin=archive())
    assert page.locator("h2").all_inner_texts() == page.locator("nav a").all_inner_texts()
    assert page.locator("h2").count() == 8
    assert page.locator(".figures dd").first.inner_text() == str(whole["games"])
    bar, track = (page.locator(selector).first.bounding_box() for selector in (".bar i", ".bar div"))
    assert bar["width"] / track["width"] == pytest.approx(whole["results"]["1-0"] / whole["games"], abs=0.01)
    first = page.locator(".fault").first
    assert "4... Nxd4: the knight on c6 is pinned" in first.inner_text()
    assert first.locator("svg .black.knight.c6").is_visible()
    assert page.locator(".fault svg").count() == whole["validity"]["faulty"]


def test_the_reader_picks_a_heat_map(open_page):
    page = open_page('[Event "?"]\n\n1. e4 d5 2. exd5 Nf6 *')

    def hot_squares():
        return page.locator(".heat .hot:visible").evaluate_all(
            "squares => squares.map(square => square.title)"
        )

    assert hot_squares() == ["d5: 2"]
    page.get_by_text("Knight", exact=True).click()
    assert hot_squares() == ["f6: 1"]


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (768, "light"), (1400, "dark")])
def test_the_page_fits_the_screen_and_its_colours(open_page, width, scheme):
    long_names = game("W" * 300, "B" * 300, "1-0", TimeControl="9" * 100) * 200
    page = open_page(
        archive() + long_names,
        "--by",
        "pairing",
        "--explore",
        "start",
        "--title",
        "T" * 200,
        width=width,
        scheme=scheme,
    )
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert (
        page.locator(".card").evaluate_all("cards => cards.filter(c => c.scrollWidth > c.clientWidth).length")
        == 0
    )
    paper, ink = brightness(page, ".card", "backgroundColor"), brightness(page, ".card", "color")
    assert (ink - paper if scheme == "dark" else paper - ink) > 150


def test_markup_in_tags_and_names_stays_text(open_page):
    tags = dict.fromkeys(["Event", "White", "Black", "ECO", "Opening", "TimeControl"], MARKUP)
    Path("<b>.pgn").write_text(
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. e4 <i>& *\n"
    )
    page = open_page("", "<b>.pgn", "--by", "player,tag(<u>)", "--title", MARKUP)
    assert page.locator("img, script, u").count() == 0
    assert page.title() == page.locator("h1").inner_text() == MARKUP
    for place in ("#overview", "#groups", "#openings", ".fault"):
        assert MARKUP in page.locator(place).inner_text()
    assert "<b>.pgn" in page.locator(".fault").inner_text()


@pytest.mark.parametrize("pgn", ["", '[Event "?"]\n\n*', '[Event "?"]\n[FEN "8/8 w"]\n\n1. e4 *'])
def test_next_to_no_games_still_make_a_page(open_page, pgn):
    page = open_page(pgn, "--by", "player", "--explore", "1. d4")
    assert page.locator("header p").inner_text() == ("1 game" if pgn else "0 games")
    assert not {"nan", "inf", "-nan"} & set(page.inner_text("body").replace("%", " ").split())

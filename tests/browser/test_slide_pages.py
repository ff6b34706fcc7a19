"""The decks in a browser, as on a projector."""

import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bookext import source
from bookext.lecturer.slides.browser import REVEAL, SPEAKER_CHANGES
from bookext.site.offline import archive

NAMES = [source.deck_name(path.stem) for path in source.outlines()]
DESCENT = "chapters/salindia-06.html"
# With every step shown: what is too large for its place, has lost its picture or is too small for a hall.
MISFITS = """async () => {
  const found = [];
  for (let i = 1; i < Reveal.getTotalSlides(); i++) {
    Reveal.slide(i, 0, 99);
    const slide = Reveal.getCurrentSlide();
    const report = (fault) => found.push(`${i + 1}: ${fault}`);
    const src = slide.querySelector("img.visual")?.src;
    if (src) await Object.assign(new Image(), { src }).decode().catch(() => report("no picture"));
    for (const box of slide.querySelectorAll("h2, .body, pre, .text")) {
      if (box.scrollWidth > box.clientWidth + 2) report(`${box.className} is too wide`);
    }
    const body = slide.querySelector(".body");
    if (body.scrollHeight > body.clientHeight + 8) report("too tall");
    for (const svg of slide.querySelectorAll(".equation > svg")) {
      const em = (1000 * svg.getBoundingClientRect().width) / svg.viewBox.baseVal.width;
      if (em < 26) report(`an equation of ${em} px`);
      if (svg.querySelector("text")) report("a character that the maths font lacks");
    }
    if (body.textContent.includes("$")) report("raw TeX");
  }
  return found;
}"""


@pytest.fixture
def hall(phone):
    phone.set_viewport_size({"width": 1280, "height": 720})
    return phone


def start(page, address):
    page.goto(address)
    page.wait_for_function("window.Reveal?.isReady()")


def go_to(page, title):
    number = page.locator(".slides > section", has=page.locator(".kind", has_text=title)).first.evaluate(
        "(slide) => Reveal.getIndices(slide).h"
    )
    page.evaluate("(number) => Reveal.slide(number)", number)
    return page.locator("section.present")


@pytest.mark.parametrize("name", NAMES)
def test_every_slide_fits(hall, address, name):
    start(hall, f"{address}chapters/{name}.html")
    assert hall.evaluate(MISFITS) == []


def test_a_remote_steps_through_a_lab_that_stays_live(hall, address):
    start(hall, address + DESCENT)
    slide = go_to(hall, "Lab 6.2")
    readout, slider = slide.locator(".mlbook-readout"), slide.locator("[type=range]")
    expect(readout).to_contain_text("ε = 96.25")
    hall.keyboard.press("PageDown")
    expect(readout).to_contain_text("ε = 47.35")
    expect(slide.locator("img")).to_have_js_property("naturalWidth", 1320)

    slider.press("End")
    expect(readout).to_contain_text("Sesudah 1000")
    hall.keyboard.press("PageDown")
    expect(readout).to_contain_text("ε = 6.557")

    slider.click(position={"x": 1, "y": 9})
    expect(readout).to_contain_text("ε = 96.25")
    expect(slider).not_to_be_focused()
    hall.keyboard.press("ArrowLeft")
    expect(readout).to_contain_text("ε = 47.35")

    slide.get_by_role("button", name="Putar").click()
    hall.keyboard.press("PageUp")
    expect(slide.get_by_role("button", name="Putar")).to_be_visible()  # the click has paused it
    expect(readout).to_contain_text("ε = 96.25")


def test_a_still_is_sharpened(hall, address):
    start(hall, address + DESCENT)
    slide = go_to(hall, "Tebak dahulu")
    expect(slide.locator("img")).to_have_js_property("naturalWidth", 1320)


def test_a_quiz_shows_its_answer_on_a_click(hall, address):
    start(hall, address + DESCENT)
    hall.locator(".answer").first.evaluate("(e) => Reveal.slide(Reveal.getIndices(e.closest('section')).h)")
    answer = hall.locator(".present .answer")
    expect(answer).to_be_hidden()
    hall.keyboard.press("Space")
    expect(answer).to_be_visible()
    found = Axe().run(hall, options={"resultTypes": ["violations"]}).response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_the_speakers_window_is_in_indonesian_and_keeps_in_step(hall, address):
    script = (REVEAL / "plugin/notes/notes.js").read_text(encoding="utf-8")
    assert [theirs for theirs in SPEAKER_CHANGES if theirs not in script] == []
    start(hall, address + DESCENT)
    with hall.expect_popup() as opened:
        hall.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("15 menit: contoh tangan")
    expect(opened.value.locator(".speaker-controls-notes h4")).to_have_text("Catatan")

    slide = go_to(hall, "Lab 6.2")
    mirrored = opened.value.frame_locator("#current-slide iframe").locator(".present .mlbook-readout")
    expect(mirrored).to_contain_text("ε = 96.25")
    for window, loss in ((hall, "47.35"), (opened.value, "6.557")):
        window.keyboard.press("ArrowRight")
        expect(mirrored).to_contain_text(f"ε = {loss}")
        expect(slide.locator(".mlbook-readout")).to_contain_text(f"ε = {loss}")


def test_opening_the_notes_or_reloading_keeps_the_step(hall, address):
    start(hall, address + DESCENT)
    hall.evaluate("Reveal.slide(4, 0, 1)")
    with hall.expect_popup() as opened:
        hall.keyboard.press("s")
    expect(opened.value.frame_locator("#current-slide iframe").locator(".present .visible")).to_have_count(2)
    hall.wait_for_url("**#/4/0/1")
    hall.reload()
    hall.wait_for_function("Reveal.isReady()")
    assert hall.evaluate("Reveal.getIndices()") == {"h": 4, "v": 0, "f": 1}


def test_the_plan_and_the_list_link_every_deck(site):
    for page in ("rencana-pembelajaran-semester", "salindia"):
        html = (site / "chapters" / f"{page}.html").read_text(encoding="utf-8")
        assert [name for name in NAMES if f'"{name}.html"' not in html or f'"{name}.pptx"' not in html] == []


def test_the_zips_decks_have_live_labs(browser, site, tmp_path):
    with zipfile.ZipFile(site / archive.NAME) as copy:
        copy.extractall(tmp_path, [name for name in copy.namelist() if not name.endswith(".pdf")])
    assert {path.name for path in tmp_path.glob("chapters/salindia-*")} == {f"{name}.html" for name in NAMES}
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 720}) as context:
        start(page := context.new_page(), (tmp_path / DESCENT).as_uri())
        assert page.evaluate(MISFITS) == []
        slide = go_to(page, "Lab 6.2")
        slide.locator("[type=range]").press("End")
        expect(slide.locator(".mlbook-readout")).to_contain_text("Sesudah 1000")

"""Maths, type, previews, the glossary and the page's own buttons."""

import re

import pytest
from playwright.sync_api import expect

from bookext.site.typeset import typeset

CHAPTER = "chapters/06-gradient-descent.html"
# The text's end. From there on, a script turns each stub into a text box of another height.
LAST_LINE = "document.querySelector('.mlbook-editor[data-label]').getBoundingClientRect().top + scrollY"


@pytest.fixture
def chapter(phone, site):
    phone.emulate_media(reduced_motion="reduce")  # no smooth scrolling
    phone.goto((site / CHAPTER).as_uri())
    return phone


def test_faulty_tex_is_refused_and_text_stays_text():
    with pytest.raises(ValueError, match=r"Undefined control sequence \\betta"):
        typeset(r"\betta_1")
    assert "<mtext>&lt;b&gt;</mtext>" in typeset(r"\text{<b>}")
    assert typeset(r"a \\ b", display=True).count("<mtr>") == 2


def test_maths_needs_no_script_and_reaches_screen_readers(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / CHAPTER).as_uri())
        equation = page.locator("#equation-gd-update")
        assert equation.locator("mjx-math").bounding_box()["height"] > 50
        assert re.search(r'math: "?a \+ = a − η', equation.aria_snapshot())


def test_nothing_shifts_when_scripts_and_pictures_arrive(browser, chapter, site):
    chapter.evaluate("""() => Promise.all([...document.querySelectorAll("article img")].map(
      (picture) => Object.assign(picture, { loading: "eager" }).decode()))""")
    with browser.new_context(viewport=chapter.viewport_size, has_touch=True) as context:
        waiting = context.new_page()
        waiting.route(re.compile(r"\.(js|png|gif)\b"), lambda route: None)  # never answered
        html = re.sub(r"<script [^>]*src=[^>]*></script>", "", (site / CHAPTER).read_text(encoding="utf-8"))
        waiting.route("**/*.html", lambda route: route.fulfill(body=html, content_type="text/html"))
        waiting.goto((site / CHAPTER).as_uri(), wait_until="domcontentloaded")
        assert waiting.evaluate(LAST_LINE) == pytest.approx(chapter.evaluate(LAST_LINE), abs=3)


def test_a_formula_keeps_its_brackets(phone, site):
    phone.goto((site / "chapters/04-inferensi-dan-uji-asumsi.html").as_uri())
    neighbours = """(formulas) => formulas.filter((f) => /[(“]$/.test(f.previousSibling?.nodeValue))
      .map((f) => getComputedStyle(f.parentElement).whiteSpace)"""
    assert set(phone.locator("span.math").evaluate_all(neighbours)) == {"nowrap"}


def test_short_phrases_stay_on_one_line(phone, site):
    phone.goto((site / "chapters/07-laju-belajar-dan-penskalaan.html").as_uri())
    for selector, text in [("a", "Bab 6"), ("a", "Gambar 7.1"), ("a", "Latihan 7.8"), ("code", "V.T @")]:
        expect(phone.locator(f"article p {selector}", has_text=text).first).to_have_css(
            "white-space", "nowrap"
        )


def test_a_full_line_of_code_fits_in_folds_and_editors(phone, site):
    phone.goto((site / "chapters/03-regresi-berganda.html").as_uri())
    phone.locator("article details").evaluate_all("(all) => all.forEach((fold) => { fold.open = true })")
    fits = (
        "(all) => all.map((e) => { e.textContent = 'x'.repeat(48); return e.scrollWidth <= e.clientWidth })"
    )
    for box in (".mlbook-fold > .cell", ".mlbook-fold .mlbook-editor .cell", ".mlbook-fold .mlbook-above"):
        assert set(phone.locator(f"{box} pre").evaluate_all(fits)) == {True}


def test_code_and_captions_can_be_read(chapter):
    def style(selector, name):
        found = chapter.locator(selector).evaluate_all(f"(all) => all.map((e) => getComputedStyle(e).{name})")
        return set(found)

    chapter.set_viewport_size({"width": 360, "height": 560})
    assert min(float(size.removesuffix("px")) for size in style("article pre", "fontSize")) >= 12
    for name in ("color", "fontWeight"):
        assert style("figcaption .caption-text", name) == style("article section > p", name)
    code = chapter.locator("section > .cell > .cell_input pre").first
    assert code.evaluate("(e) => { e.textContent = 'x'.repeat(48); return e.scrollWidth <= e.clientWidth }")


def test_every_icon_is_drawn(chapter):
    masks = """(icons) => icons.map((e) =>
      getComputedStyle(e, e.matches(".fa-solid") ? "::before" : "::after").maskImage.slice(0, 19))"""
    icons = chapter.locator(".fa-solid, div.admonition > .admonition-title")
    assert set(icons.evaluate_all(masks)) == {'url("data:image/svg'}


def test_a_tap_previews_a_term_without_leaving_the_line(chapter):
    term, preview = (
        chapter.locator(".mlbook-term[href$=term-laju-belajar]"),
        chapter.locator(".mlbook-preview"),
    )
    term.scroll_into_view_if_needed()
    place = chapter.evaluate("[location.href, scrollY]")
    term.tap()
    expect(preview).to_contain_text("laju belajar: Learning rate")
    expect(preview).not_to_contain_text("Lihat")
    expect(preview).to_be_in_viewport(ratio=1)
    assert chapter.evaluate("[location.href, scrollY]") == place
    chapter.touchscreen.tap(4, 660)
    expect(preview).to_be_hidden()
    term.tap()
    preview.get_by_role("link", name="Buka di glosarium").tap()
    expect(chapter.locator("#term-laju-belajar")).to_be_in_viewport()


def test_mouse_and_keyboard_preview_another_chapters_equation(chapter):
    link, preview = (
        chapter.locator("article a[href^='02'][href*='#equation']").first,
        chapter.locator(".mlbook-preview"),
    )
    link.focus()
    expect(preview.locator("mjx-math")).to_be_in_viewport(ratio=1)
    expect(link).to_have_attribute("aria-describedby", "mlbook-preview")
    chapter.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    link.hover()
    shown = preview.locator("math").text_content()
    chapter.mouse.move(0, 0)
    expect(preview).to_be_hidden()
    link.click()
    expect(chapter.locator(":target math")).to_contain_text(shown)


def test_the_glossary_jumps_to_a_letters_first_term(phone, site):
    phone.goto((site / "chapters/glosarium.html").as_uri())
    terms = phone.locator("dl.glossary dt").all_inner_texts()
    letters = phone.get_by_role("navigation", name="Huruf awal").get_by_role("link")
    assert letters.all_inner_texts() == sorted({term[0].upper() for term in terms})
    letters.get_by_text("R").tap()
    expect(phone.locator(":target")).to_be_in_viewport()
    assert phone.locator(":target").inner_text() == next(term for term in terms if term[0].upper() == "R")


def test_the_contents_drawer_closes_after_a_choice(chapter):
    for title in ("Kuis", "Ringkasan"):
        chapter.locator("button.secondary-toggle").tap()
        chapter.locator("dialog[open]").get_by_role("link", name=title).tap()
        expect(chapter.locator("dialog[open]")).to_have_count(0)
        expect(chapter.locator("article").get_by_role("heading", name=title)).to_be_in_viewport()
    chapter.locator("button.primary-toggle").tap()
    chapter.touchscreen.tap(370, 300)
    expect(chapter.locator("dialog[open]")).to_have_count(0)


def test_on_a_wide_screen_the_contents_follow_the_reader(chapter):
    chapter.set_viewport_size({"width": 1280, "height": 720})
    chapter.locator("#kuis-6-2").evaluate("(quiz) => quiz.scrollIntoView()")
    expect(chapter.locator("#pst-page-toc-nav [aria-current=true]")).to_contain_text("Kuis")
    chapter.locator("button.primary-toggle").click()
    expect(chapter.locator("#pst-primary-sidebar")).to_be_hidden()
    chapter.keyboard.press("Control+k")
    expect(chapter.locator("#pst-search-dialog input")).to_be_focused()


def test_the_colour_mode_is_kept(phone, address):
    phone.goto(address + "chapters/cara-memakai.html")
    phone.locator(".theme-switch-button").tap()
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")

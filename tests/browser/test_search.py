"""Search as a student meets it. The queries and their sections are in search_queries.txt."""

import gzip
import json
import re
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from bookext import source
from bookext.site.linear import formula

LINES = Path(__file__).with_name("search_queries.txt").read_text(encoding="utf-8").splitlines()
QUERIES = dict(line.split(" -> ") for line in LINES if line and not line.startswith("#"))
RESULTS = """(links) => links.map((a) => ({
  address: a.href,
  section: `${a.pathname.split("/").pop()} ${a.querySelector("strong").textContent}`,
  marks: [...a.parentElement.querySelectorAll("mark")].map((mark) => mark.textContent.toLowerCase()),
}))"""
# What is at the place of the first mark, or else of the passage: not the bar, and not nothing.
LANDED = """() => {
  const found = document.querySelector(".mlbook-match") ?? document.querySelector(".mlbook-found");
  const [{ left, top, height }] = found.getClientRects();
  return found.contains(document.elementFromPoint(left + 2, top + Math.min(height / 2, 10)));
}"""


@pytest.fixture
def page(phone, site):
    phone.goto((site / "search.html").as_uri())
    return phone


@pytest.fixture(scope="module")
def index(site):
    script = (site / "searchindex.js").read_text(encoding="utf-8")
    return json.loads(script.removeprefix("const BOOK = ").removesuffix(";\n"))


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    return page.eval_on_selector_all(".mlbook-search-results a", RESULTS)


def explaining(page, query):
    """The first of the first three results that the list of queries names, and those three."""
    wanted = [section.split(" ", 1) for section in QUERIES[query].split(" | ")]
    first = search(page, query)[:3]
    right = (
        r for r in first for name, words in wanted if re.match(f"{name}.*{re.escape(words)}", r["section"])
    )
    return next(right, None), [result["section"] for result in first]


def test_the_explaining_section_is_among_the_first_three_and_lands_in_view(page):
    answers = {query: explaining(page, query) for query in QUERIES}
    assert {query: first for query, (right, first) in answers.items() if right is None} == {}
    for address in sorted({right["address"] for right, _ in answers.values()}):  # a page loads once
        page.evaluate(
            "document.querySelectorAll('.mlbook-match, .mlbook-found').forEach((e) => e.className = '')"
        )
        page.goto(address)
        page.wait_for_url(address.split("~")[0])
        assert page.evaluate(LANDED), address


def test_a_result_opens_the_fold_that_holds_it(page, index):
    address, _, sections = next(entry for entry in index["pages"] if "/06-" in entry[0])
    exercises = next(passages for title, _, _, passages in sections if title == "Latihan")
    number, text, *_ = max(exercises[-4:], key=lambda passage: len(passage[1]))  # of the last solution
    result = search(page, text)[0]
    assert f"{address}#p-{number}~" in result["address"]
    page.locator(".mlbook-search-results a").first.tap()
    expect(page.locator("details[open] .mlbook-found")).to_be_in_viewport()
    assert page.evaluate(LANDED)
    page.go_back()
    expect(page.locator(".mlbook-search-results a").first).to_have_attribute(
        "href", re.compile(f"#p-{number}~")
    )


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("uji t", "uji.t|t.test|uji parsial|t.hitung"),
        ("p-value", "nilai.p(-?nya)?|p.value|sig"),
        ("R2", "r²|r2|r.(kuadrat|square)|koefisien determinasi|coefficient of determination"),
        ("standarisasi", r"\w+baku(an|kan)(nya)?|standard?i[sz]\w+|normalisasi|z-score|skor-z|\w+standarkan"),
    ],
)
def test_only_what_was_meant_is_marked(page, query, meant):
    first = search(page, query)[:3]
    page.goto(first[0]["address"])
    on_page = page.eval_on_selector_all(".mlbook-match", "marks => marks.map((mark) => mark.textContent)")
    marks = [mark for result in first for mark in result["marks"]]
    assert marks and [mark for mark in marks if not re.fullmatch(meant, mark)] == []
    assert 1 <= len(on_page) == page.locator(".mlbook-found .mlbook-match").count() <= 8


@pytest.mark.parametrize("query", ["memisahkan", "dipisahkannya", "pisah", "di pisahkan", "pemisahannya"])
def test_other_forms_of_a_word_are_found(page, query):
    marks = {mark for result in search(page, query) for mark in result["marks"]}
    assert len(marks) > 1 and all("isah" in mark for mark in marks)


def test_a_term_is_defined_above_the_results(page):
    search(page, "outlier")
    expect(page.locator(".mlbook-search-meaning")).to_contain_text("pencilan (Outlier): Titik")
    page.get_by_role("link", name="pencilan", exact=True).tap()
    expect(page.locator("#term-pencilan")).to_be_in_viewport()


def test_the_page_says_how_it_read_the_query(page):
    status = page.get_by_role("status")
    search(page, "autokorelsi zzzz")
    expect(status).to_contain_text("“autokorelsi” dibaca sebagai “autokorelasi”. Tidak ditemukan: “zzzz”.")
    assert search(page, "zzzz") == []
    expect(status).to_contain_text("Tidak ada yang cocok")
    assert search(page, " ?! ") == []
    expect(status).to_contain_text("Ketik istilah")


def test_more_results_come_on_request(page):
    shown = len(search(page, "gradien"))
    page.get_by_role("button", name="Tampilkan hasil berikutnya").tap()
    expect(page.locator(".mlbook-search-results a").nth(shown)).to_be_focused()


@pytest.mark.parametrize(
    "query", ["<b id=x>galat</b>", "constructor __proto__", "([*\\ 100%", "galat " * 900]
)
def test_the_query_stays_text(phone, site, query):
    phone.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
    expect(phone.get_by_role("searchbox")).to_have_value(query[:300])
    expect(phone.get_by_role("status")).to_contain_text(re.compile("Ditemukan|Tidak ada"))
    assert phone.locator(".mlbook-search b").count() == 0


def test_under_a_sub_path_only_the_search_page_loads_the_index(phone, site, address):
    loaded = []

    def serve(route):
        loaded.append(urlsplit(route.request.url).path.removeprefix("/kuliah/buku/"))
        route.fulfill(path=site / loaded[-1])

    phone.route(f"{address}**", serve)
    phone.goto(f"{address}kuliah/buku/chapters/cara-memakai.html")
    assert "searchindex.js" not in loaded
    phone.locator(".search-button__button:visible").first.tap()
    phone.get_by_role("searchbox").fill("outlier")
    phone.keyboard.press("Enter")
    phone.locator(".mlbook-search-results a").first.tap()
    expect(phone.locator(".mlbook-found")).to_be_in_viewport()


def test_the_index_holds_the_contents_and_each_anchor_exists(site, index):
    assert [Path(address).stem for address, *_ in index["pages"]] == [page.stem for page in source.pages()]
    for address, _, sections in index["pages"]:
        ids = set(re.findall(r' id="([^"]*)"', (site / address).read_text(encoding="utf-8")))
        anchors = {anchor for _, _, anchor, _ in sections}
        anchors |= {f"p-{n}" if isinstance(n, int) else n for *_, passages in sections for n, *_ in passages}
        assert anchors - ids == set(), address


def test_no_exam_paper_or_key_is_indexed(index):
    for address, _, sections in (entry for entry in index["pages"] if "/ujian-" in entry[0]):
        written = (source.ROOT / address).with_suffix(".md").read_text(encoding="utf-8")
        indexed = " ".join(text for *_, passages in sections for _, text, *_ in passages)
        assert {word for word in re.findall("[a-z]{6,}", indexed) if word not in written} == set()


def test_the_index_is_light_and_sphinxs_search_is_gone(site):
    assert len(gzip.compress((site / "searchindex.js").read_bytes())) <= 320_000
    assert not re.search(
        "searchtools|language_data|sphinx_highlight", " ".join(map(str, site.glob("_static/*")))
    )


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"R^2 = 0{,}25", "R² = 0,25"),
        (r"\tfrac{a+b}{2}", "(a + b)/2"),
        (r"\tfrac12 \lVert\mathbf w\rVert^2", "(1/2)‖w‖²"),
        (r"C = \tfrac14 - \tfrac18", "C = 1/4 − 1/8"),
        (r"\tfrac12 \, s", "(1/2) s"),
        (r"|\mathcal B| = B", "|ℬ| = B"),
        (r"\sqrt[3]{8}", "³√8"),
        (r"\binom{n}{k}", "(ⁿₖ)"),
        (r"2\tfrac12", "2(1/2)"),
        (r"\tfrac{1}{2n}", "1/(2n)"),
        (r"\hat\beta_j \ge -1", "β̂ⱼ ≥ −1"),
        (r"\sqrt{S_{xx}}", "√S_xx"),
        (r"\sqrt{2n}", "√(2n)"),
        (r"X^\top X", "XᵀX"),
        (r"\max(0, 1 - y f)", "max(0, 1 − yf)"),
        (r"e^{-\gamma d}", "e^(−γd)"),
    ],
)
def test_a_formula_reads_as_text(tex, text):
    assert formula(tex) == text

"""Reading without a network. The server really stops, and the browser's own cache is emptied when it does."""

import json
import os
import re
import shutil
import threading
import time
import zipfile
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from bookext.site.offline import archive, files
from bookext.site.offline.publish import publish

WELCOME, LINE, DESCENT = PAGES = [
    f"chapters/{name}.html"
    for name in ("00-selamat-datang", "02-regresi-linear-sederhana", "06-gradient-descent")
]
LISTEN = "addEventListener('mlbook-offline', (event) => (window.offline = event.detail))"
BROKEN_PICTURES = """async () => {
  const labs = [...document.querySelectorAll(".mlbook-lab")];
  const frames = labs.flatMap((lab) => JSON.parse(lab.dataset.lab).files);
  const all = [...new Set([...frames, ...[...document.images].map((image) => image.src)])];
  const loads = (src) => new Promise((resolve) =>
    Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src }));
  return (await Promise.all(all.map(loads))).filter((loaded) => !loaded).length;
}"""
EDITION = """() => [
  document.body.dataset.edition ?? "1",
  getComputedStyle(document.body).getPropertyValue("--edition").trim() || "1",
]"""
KEPT = """async () => {
  const cache = await caches.open(`mlbook-pages ${location.origin}/kuliah/buku/`);
  return (await cache.keys()).map((request) => new URL(request.url).pathname);
}"""


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a browser opens more than the default five at once


class Host:
    """Serves a book of three pages at /kuliah/buku/, with the caching headers of GitHub Pages."""

    def __init__(self, root):
        self.root, self.book, self.port = root, root / "kuliah" / "buku", 0
        self.sent, self.allowed, self.editions = [], float("inf"), 1
        self.start()
        self.address = f"http://127.0.0.1:{self.port}/kuliah/buku/"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if len(host.sent) < host.allowed:  # or else the connection just closes
                    super().do_GET()

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=600")
                super().end_headers()

            def log_request(self, code, size=None):
                if code == 200:
                    host.sent.append(urlsplit(self.path).path.removeprefix("/kuliah/buku/"))

            def log_error(self, *args):
                pass

        self.server = Server(("127.0.0.1", self.port), partial(Handler, directory=self.root))
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self, page=None):
        self.server.shutdown()
        self.server.server_close()
        if page:
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    def edit(self, name, old, new):
        path = self.book / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def publish(self):
        publish(self.book, "Buku", PAGES)
        self.editions += 1
        for path in self.book.rglob("*"):  # Last-Modified counts whole seconds
            os.utime(path, (time.time() + 2 * self.editions,) * 2)
        self.sent.clear()

    def publish_second_edition(self):
        """Every page and the style sheet that they share say which edition they are from."""
        for name in PAGES:
            self.edit(name, "<body ", '<body data-edition="2" ')
        self.edit("_static/companion.css", "/*", "body { --edition: 2; } /*")
        self.publish()


@pytest.fixture(scope="module")
def small_book(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    listed = json.loads((site / "offline.json").read_text(encoding="utf-8"))["pages"]
    pages = [listed[name] for name in (*PAGES, "kemajuan.html", "search.html")]
    names = {name.partition("?")[0] for page in pages for name in (*page["needs"], *page["extras"])}
    for name in (*names, "index.html"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for name in PAGES:  # with eight frames a page, to be quick
        html = (folder / name).read_text(encoding="utf-8")
        for i, frame in enumerate(frames := sorted(set(re.findall(r"_labs/\w+\.png", html)))):
            html = html.replace(frame, frames[i % 8])
        (folder / name).write_text(html, encoding="utf-8")
    publish(folder, "Buku", PAGES)
    return folder


@pytest.fixture
def host(small_book, tmp_path):
    shutil.copytree(small_book, tmp_path / "kuliah" / "buku")
    yield (host := Host(tmp_path))
    host.stop()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 375, "height": 667})
    context.add_init_script(LISTEN)
    context.set_default_timeout(60_000)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []


def read(page, address):
    """Open a page, wait until the worker has dealt with it, and return what the worker says is kept."""
    page.goto(address)
    return page.wait_for_function("window.offline").json_value()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page, button="Simpan bab"):
    press(page, button)
    press(page, "Simpan")
    expect(page.get_by_text("Tersimpan. Anda dapat")).to_be_visible()


def test_a_page_once_read_opens_again_and_another_says_what_to_do(page, host):
    read(page, host.address + LINE)
    figure = page.locator("img[src*=_images]").first
    figure.scroll_into_view_if_needed()
    deadline = time.monotonic() + 60
    while not any("_images" in name for name in page.evaluate(KEPT)) and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    assert [name for name, count in Counter(host.sent).items() if count > 1 and name != "offline.json"] == []
    assert [name for name in host.sent if name.endswith(".html")] == [LINE]
    assert page.evaluate("caches.keys()") == [f"mlbook-pages {host.address}"]

    host.stop(page)
    page.reload()
    expect(page.locator("article h1")).to_contain_text("Regresi linear sederhana")
    expect(page.locator(".mlbook-save")).to_have_css("min-height", "44px")
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0

    page.goto(host.address + DESCENT)
    expect(page.locator("h1")).to_have_text("Halaman ini belum tersimpan")
    assert page.get_by_role("link").all_inner_texts() == ["2. Regresi linear sederhana"]
    host.start()
    press(page, "Coba lagi")
    expect(page.locator("article h1")).to_contain_text("Gradient descent")


def test_a_chapter_is_saved_at_its_stated_size_through_a_broken_connection(page, host):
    read(page, host.address + DESCENT)
    press(page, "Simpan bab")
    notice = page.locator(".mlbook-notice")
    expect(notice).to_contain_text("Unduhannya sekitar")
    number, unit = re.search(r"([\d,]+) ([KM])B", notice.inner_text()).groups()
    host.sent.clear()
    host.allowed = 8
    press(page, "Simpan")
    expect(notice).to_contain_text("Sambungan terputus. Masih ada")
    host.allowed = float("inf")
    press(page, "Coba lagi")
    expect(page.locator(".mlbook-save")).to_have_text("Tersimpan")
    assert LINE not in host.sent and max(Counter(host.sent).values()) == 1
    sent = sum((host.book / name).stat().st_size for name in host.sent)
    assert sent == pytest.approx(float(number.replace(",", ".")) * {"K": 1e3, "M": 1e6}[unit], rel=0.1)

    host.stop(page)
    page.reload()
    assert page.evaluate(BROKEN_PICTURES) == 0
    page.goto(host.address)  # as from the home screen
    expect(page.locator("article h1")).to_contain_text("Pembelajaran Mesin")
    page.goto(host.address + "search.html?q=gradien")
    expect(page.locator("main a[href*='06-gradient-descent']").first).to_be_visible()


def test_an_editor_runs_in_a_kept_chapter(page, host, site):
    if not (site / "_python").exists():
        pytest.skip("the site was built without Python; install npm")
    shutil.copytree(site / "_python", host.book / "_python")
    read(page, host.address + DESCENT)
    editor = page.locator(".mlbook-editor").first
    editor.locator("textarea").fill("print(6 * 7)")
    editor.locator(".mlbook-run").click()
    press(page, "Unduh")
    expect(editor.locator(".mlbook-result pre")).to_have_text("42")
    host.stop(page)
    page.reload()
    expect(editor.locator(".mlbook-result")).not_to_contain_text("42")
    editor.locator(".mlbook-run").click()
    expect(editor.locator(".mlbook-result pre")).to_have_text("42")
    assert [name for name in page.evaluate(KEPT) if "_python" in name] == []


def test_the_whole_book_is_saved_updated_by_what_changed_and_removed(page, host):
    read(page, host.address + "kemajuan.html")
    save(page, "Simpan seluruh buku")
    expect(page.locator("#simpanan")).to_have_text("5 dari 5 halaman tersimpan lengkap.")

    old = re.search(r"_labs/\w+\.png", (host.book / WELCOME).read_text(encoding="utf-8"))[0]
    Image.new("RGB", (9, 9)).save(host.book / "frame.png")
    new = f"_labs/{files.digest((host.book / 'frame.png').read_bytes())}.png"
    (host.book / "frame.png").rename(host.book / new)
    while old in (host.book / WELCOME).read_text(encoding="utf-8"):
        host.edit(WELCOME, old, new)
    host.publish()
    assert read(page, host.address + LINE)["update"] == 0
    assert sorted(name for name in host.sent if name not in ("sw.js", "manifest.webmanifest")) == [
        new,
        WELCOME,
        "offline.json",
    ]
    kept = page.evaluate(KEPT)
    assert f"/kuliah/buku/{old}" not in kept and len(kept) == len(set(kept))

    host.stop(page)
    for name in PAGES:
        page.goto(host.address + name)
        assert page.locator(".mlbook-lab").count() and page.evaluate(BROKEN_PICTURES) == 0
    read(page, host.address + "kemajuan.html")
    press(page, "Hapus simpanan")
    press(page, "Hapus")
    expect(page.locator("#simpanan")).to_contain_text("0 dari 5")
    assert page.evaluate(KEPT) == ["/kuliah/buku/editions"]


def test_a_large_new_edition_waits_for_the_reader_and_then_replaces_the_old_whole(page, host):
    def editions():
        for name in PAGES:
            page.goto(host.address + name)
            yield from page.evaluate(EDITION)

    read(page, host.address + LINE)
    read(page, host.address + DESCENT)
    save(page)
    host.edit(DESCENT, "</body>", f"<!--{'.' * 500_000}--></body>")
    host.publish_second_edition()
    assert read(page, host.address + LINE)["update"] > 500_000
    assert page.evaluate(EDITION) == ["2", "2"]  # at once, as an author needs
    assert DESCENT not in host.sent

    host.allowed = len(host.sent) + 1
    press(page, "Perbarui")
    press(page, "Simpan")
    expect(page.locator(".mlbook-notice")).to_contain_text("Sambungan terputus")
    host.stop(page)
    assert set(editions()) == {"1"} and page.evaluate(BROKEN_PICTURES) == 0

    host.allowed = float("inf")
    host.start()
    read(page, host.address + "kemajuan.html")
    save(page, "Perbarui")
    host.stop(page)
    assert set(editions()) == {"2"} and page.evaluate(BROKEN_PICTURES) == 0
    kept = page.evaluate(KEPT)
    assert len(kept) == len(set(kept))


def test_two_books_on_one_host_keep_apart_even_one_inside_the_other(page, host, small_book):
    shutil.copytree(small_book, host.book / "lain")
    other = host.address + "lain/"
    read(page, host.address + LINE)
    page.locator(".mlbook-done input").first.check()
    assert read(page, other + LINE)["pages"][LINE] == "read"
    expect(page.locator(".mlbook-count")).to_have_text("0")
    host.publish_second_edition()
    read(page, host.address + LINE)
    host.stop(page)
    for address, edition in ((other, "1"), (host.address, "2")):
        page.goto(address + LINE)
        assert page.evaluate(EDITION) == [edition] * 2


def test_the_browser_accepts_the_manifest_and_its_icons(page, host):
    read(page, host.address + WELCOME)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert (found["manifest"]["startUrl"], found["manifest"]["scope"]) == (
        host.address + WELCOME,
        host.address,
    )
    sizes = {
        icon["sizes"]: Image.open(host.book / icon["src"]).size for icon in json.loads(found["data"])["icons"]
    }
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


def test_the_zip_holds_no_leftovers(host):
    for name in ("chapters/draf.html", "chapters/nilai.csv", "_labs/old.png", "_python/piece.bin"):
        (host.book / name).parent.mkdir(exist_ok=True)
        (host.book / name).touch()
    before = (host.book / archive.NAME).read_bytes()
    host.publish()
    assert (host.book / archive.NAME).read_bytes() == before


def test_the_unzipped_copy_works_from_its_folder(phone, site, tmp_path):
    with zipfile.ZipFile(site / archive.NAME) as copy:
        copy.extractall(tmp_path)
    assert not (tmp_path / "_python").exists()
    for path in tmp_path.rglob("*.html"):
        links = set(re.findall(r'(?:href|src)="([^":#?]+)[#?"]', path.read_text(encoding="utf-8")))
        published = (site / path.relative_to(tmp_path)).parent
        assert [link for link in links if (published / link).exists() > (path.parent / link).exists()] == []
    phone.goto((tmp_path / LINE).as_uri())
    assert phone.evaluate(BROKEN_PICTURES) == 0
    phone.locator(".mlbook-done input").first.check()
    press(phone, "Simpan bab")
    expect(phone.locator(".mlbook-notice")).to_contain_text("sudah ada di perangkat Anda")
    if (site / "_python").exists():
        phone.locator(".mlbook-run").first.click()
        expect(phone.locator(".mlbook-python")).to_contain_text("dibuka dari folder")
    phone.get_by_role("link", name="Selesai 1/").click()
    expect(phone.locator("[data-chapter='2']")).to_contain_text("Latihan 1/")


def test_a_saved_deck_keeps_its_labs_live(page, site, tmp_path):
    deck = "chapters/salindia-06.html"
    (tmp_path / "kuliah").mkdir()
    (tmp_path / "kuliah" / "buku").symlink_to(site)
    host = Host(tmp_path)
    read(page, host.address + deck)
    save(page, "Simpan salindia")
    host.stop(page)
    page.reload()
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("document.querySelectorAll('img').forEach((image) => (image.loading = 'eager'))")
    assert page.evaluate(BROKEN_PICTURES) == 0

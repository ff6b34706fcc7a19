import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from bookext import source

expect.set_options(timeout=60_000)  # generous: tests share two cores
OUTSIDE = re.compile(r"^(?!http://127\.0\.0\.1:|file:)")  # a function would bring every request to Python
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("no Chromium on PATH, so the browser tests did not run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def site():
    folder = source.ROOT / "_build" / "html"
    if not (folder / "index.html").exists():
        pytest.skip("the site is not built; run: python tasks.py build")
    return folder


@pytest.fixture(scope="module")
def address(site):
    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def phone(browser):
    """A 375 px page. Any script error, failed load or request to another host fails the test."""
    screen = {"width": 375, "height": 667}
    context = browser.new_context(
        viewport=screen, has_touch=True, service_workers="block"
    )  # or it evades routes
    page, problems = context.new_page(), []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(OUTSIDE, refuse)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.set_default_timeout(60_000)
    yield page
    context.close()
    assert problems == []

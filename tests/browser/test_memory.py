"""What the site remembers: answers, exercises and the reader's place."""

import json
import re

import pytest
from playwright.sync_api import expect

from bookext import source

DESCENT, OVERVIEW = "chapters/06-gradient-descent.html", "kemajuan.html"
VERSION_1 = source.ROOT / "tests" / "released" / "progress" / "version-1.json"
CHOICE, NUMBER = "[data-label=gd-quiz-direction]", "[data-label=gd-quiz-one-step]"
STORED = "localStorage.getItem('mlbook /')"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "caches", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def answer(page, text):
    page.locator(f"{NUMBER} input").fill(text)
    page.locator(f"{NUMBER} input").press("Enter")


def upload(page, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.evaluate("document.querySelector('#pindah .mlbook-notice')?.remove()")
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": data})
    return page.locator("#pindah .mlbook-notice")


def version_1(**changes):
    return json.loads(VERSION_1.read_text(encoding="utf-8")) | changes


def top(element):
    return element.evaluate("element => element.getBoundingClientRect().top")


def test_answers_and_exercises_survive_and_show_as_progress(phone, address):
    phone.goto(address + DESCENT)
    wrong = phone.locator(f"{CHOICE} .mlbook-option:not(:has(.right)) input").first
    wrong.check()
    answer(phone, "-0,7")
    answer(phone, "7/10")
    answer(phone, "entah")  # not an answer, so it changes nothing
    phone.locator("#gd-ex-second .mlbook-done").click()
    phone.goto(address + OVERVIEW)
    expect(phone.locator("[data-chapter='6']")).to_contain_text(re.compile(r"benar 1/\d+ · Latihan 1/"))
    expect(phone.locator("#dibetulkan li:not([hidden])")).to_have_attribute("data-quiz", "gd-quiz-one-step")
    listed = phone.locator("#keliru li:visible")
    expect(listed).to_contain_text("Apa yang dilakukan langkah berikutnya?")
    listed.get_by_role("link").click()
    expect(phone.locator(CHOICE)).to_be_in_viewport()
    expect(wrong).to_be_checked()
    expect(phone.locator(f"{NUMBER} input")).to_have_value("7/10")
    expect(phone.locator(f"{NUMBER} .mlbook-feedback:visible")).to_contain_text("Benar.")
    expect(phone.locator(".mlbook-count")).to_have_text("2")

    phone.evaluate("mlbookStore.update('exercises', 'gd-ex-step', { passed: true })")  # as the editor does
    expect(phone.locator("#gd-ex-step .mlbook-done input")).to_be_checked()
    expect(phone.locator(".mlbook-count")).to_have_text("3")


def test_the_refresher_is_remembered_like_a_chapter(phone, address):
    phone.goto(address + "chapters/00-bekal.html")
    expect(phone.get_by_role("button", name="Simpan bab")).to_be_visible()
    phone.locator("[data-label=prep-quiz-square] .mlbook-option:has(.right) input").check()
    wrong = phone.locator("[data-label=prep-quiz-chain] .mlbook-option:not(:has(.right)) input").first
    wrong.check()
    phone.reload()
    expect(wrong).to_be_checked()
    expect(phone.locator(".mlbook-count")).to_have_text("1")
    phone.goto(address + OVERVIEW)
    expect(phone.locator("[data-chapter='00-bekal'] small")).to_have_text("Kuis benar 1/9")
    expect(phone.locator("#keliru li:visible a")).to_contain_text("Kuis 6 (Bekal")
    phone.goto(address + "chapters/00-selamat-datang.html")
    expect(phone.locator(".mlbook-continue span")).to_contain_text(re.compile("^Bekal"))


def test_a_reworded_option_is_not_guessed_at_and_its_verdict_stays(phone, site, address):
    phone.goto(address + DESCENT)
    right = phone.locator(f"{CHOICE} .mlbook-option:has(.right)")
    right.locator("input").check()
    key = right.locator(".right").get_attribute("data-option")
    reworded = (site / DESCENT).read_text(encoding="utf-8").replace(key, "ffffffff")
    phone.route(address + DESCENT, lambda route: route.fulfill(body=reworded, content_type="text/html"))
    phone.reload()
    expect(phone.locator(".mlbook-count")).to_have_text("1")
    expect(phone.locator(f"{CHOICE} :checked")).to_have_count(0)


def test_reload_back_and_the_welcome_page_return_to_the_same_line(phone, address):
    phone.goto(address + "chapters/00-selamat-datang.html")
    expect(phone.locator(".mlbook-continue")).to_be_hidden()
    phone.goto(address + DESCENT)
    phone.locator("details.hide > summary").first.click()
    solution = phone.locator("#gd-ex-best ~ details").first
    solution.locator("summary").click()
    line = solution.locator("p").nth(1)
    line.evaluate("line => scrollBy({ top: line.getBoundingClientRect().top - 45, behavior: 'instant' })")

    def at_the_line(open_folds):
        expect(phone.locator("article details[open]")).to_have_count(open_folds)
        expect(line).to_be_in_viewport()
        assert top(line) == pytest.approx(45, abs=2)

    phone.reload()
    at_the_line(2)
    phone.locator(".right-next").evaluate("link => link.click()")
    phone.wait_for_url("**/07-*")
    phone.go_back()
    at_the_line(2)
    phone.locator("h2 .headerlink").first.evaluate("link => link.click()")
    expect(phone.locator("article h2").first).to_be_in_viewport()
    phone.go_back()
    at_the_line(2)

    phone.goto(address + "chapters/glosarium.html")
    phone.goto(address + "chapters/00-selamat-datang.html")
    expect(phone.locator(".mlbook-continue")).to_contain_text(re.compile(r"6\. Gradient descent › .*Latihan"))
    phone.locator(".mlbook-continue").click()
    phone.wait_for_url(address + DESCENT)
    at_the_line(1)


def test_version_1_opens_from_a_file_and_from_the_device(phone, address):
    phone.goto(address + OVERVIEW)
    expect(upload(phone, version_1())).to_have_text("Digabungkan: 3 kuis, 3 latihan, dan 2 kode.")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Ekspor").click()
    assert json.loads(download.value.path().read_text(encoding="utf-8")) == version_1()

    on_device = {name: part for name, part in version_1().items() if name != "format"}
    phone.evaluate("text => localStorage.setItem('mlbook /', text)", json.dumps(on_device))
    phone.reload()
    expect(phone.locator("[data-chapter='2']")).to_contain_text("benar 1/")
    expect(phone.locator("#keliru li:visible")).to_have_attribute("data-quiz", "gd-quiz-direction")
    phone.locator("[data-chapter='6'] a").click()
    expect(phone.locator("#ringkasan h2")).to_be_in_viewport()  # its paragraph is gone; its section is not
    expect(phone.locator(".mlbook-count")).to_have_text("3")
    expect(phone.locator(f"{NUMBER} input")).to_have_value("7/10")


def test_an_import_loses_nothing_and_a_wrong_file_is_refused_with_its_cause(phone, address):
    phone.goto(address + OVERVIEW)
    phone.evaluate("""() => {
      mlbookStore.update("code", "gd-ex-step", { text: "milik saya" });
      mlbookStore.update("exercises", "gd-ex-step", { done: false });
      mlbookStore.update("quizzes", "gd-quiz-direction", { right: true });
    }""")
    before = phone.evaluate(STORED)
    for content, cause in [
        (b"", "bukan JSON"),
        (VERSION_1.read_bytes()[:300], "terpotong"),
        (b" " * 5_000_001, "terlalu besar"),
        (None, "bukan berkas kemajuan"),
        ({"version": 1, "cells": []}, "bukan berkas kemajuan"),
        (version_1(version=2), "lebih baru"),
        (version_1(version="1"), "versinya"),
        (version_1(reading=[]), '"reading" rusak'),
        (version_1(code={"gd-ex-step": {"text": 5, "at": 1}}), '"code" rusak'),
    ]:
        expect(upload(phone, content)).to_contain_text(cause)
    assert phone.evaluate(STORED) == before

    markup = "<img src=x onerror=alert(1)>"
    theirs = version_1(reading={"6": {"title": markup, "at": 1}})
    theirs["quizzes"]["gd-quiz-direction"]["at"] = 1
    expect(upload(phone, theirs)).to_contain_text("Ada 1 kode yang berbeda")
    merged = json.loads(phone.evaluate(STORED))
    assert (
        merged["code"]["gd-ex-step"]["text"] == "milik saya" and merged["exercises"]["gd-ex-step"]["passed"]
    )
    assert (
        merged["quizzes"]["gd-quiz-direction"]["right"] and merged["quizzes"]["gd-quiz-direction"]["missed"]
    )
    phone.get_by_role("button", name="Pakai kode dari berkas").click()
    assert json.loads(phone.evaluate(STORED))["code"] == theirs["code"]
    phone.goto(address + "chapters/00-selamat-datang.html")
    expect(phone.locator(".mlbook-continue")).to_contain_text(markup)


@pytest.mark.parametrize("script", [BLOCK_STORAGE, """localStorage.setItem("mlbook /", '{"version":2}')"""])
def test_blocked_storage_or_a_later_version_breaks_nothing(phone, address, script):
    phone.add_init_script(script)
    phone.goto(address + DESCENT)
    answer(phone, "0,7")
    expect(phone.locator(f"{NUMBER} .mlbook-feedback:visible")).to_contain_text("Benar.")
    expect(phone.locator(".mlbook-count")).to_have_text("1")
    expect(phone.locator(".mlbook-unkept")).to_be_visible()
    if script != BLOCK_STORAGE:
        assert phone.evaluate(STORED) == '{"version":2}'
    phone.get_by_role("button", name="Simpan bab").click()
    expect(phone.locator(".mlbook-notice")).to_contain_text("tidak dapat disimpan")
    phone.goto(address + OVERVIEW)
    expect(phone.locator("#tidak-tersimpan")).to_be_visible()
    expect(upload(phone, version_1())).to_contain_text("tidak dapat menyimpannya")

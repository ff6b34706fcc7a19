"""Every route by which the book leaves a checkout, tried on one that is full of its owner's files."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import nbformat
import pytest

from bookext import source

SECRET = "kucingku makan rendang biru"
PRIVATE = [
    "catatan.md",
    "chapters/catatan.md",
    "chapters/nilai.csv",
    "chapters/coretan.ipynb",
    "chapters/naskah-uts-1/kunci.html",
    "chapters/.ipynb_checkpoints/ujian-checkpoint.ipynb",
    "kerja/ujian-tengah-semester.ipynb",
    "mlbook/datasets/nilai.csv",
    "_ext/bookext/nilai.csv",
]


def run(*arguments, cwd, packages):
    env = os.environ | {"PYTHONPATH": str(packages)}
    return subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)


def contents(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and p.suffix not in (".pyc", ".mo"))  # compiled
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def leaks(files):
    return [name for name, data in files.items() if SECRET.encode() in data]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    skip = shutil.ignore_patterns(".*", "_build", "__pycache__", "kerja", "tests")
    shutil.copytree(source.ROOT, folder, ignore=skip, dirs_exist_ok=True)
    for name in PRIVATE:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"# Catatan\n\n```{{code-cell}}\n{SECRET}\n```\n", encoding="utf-8")
    for name, hide in {
        "ujian-tengah-semester": lambda notebook: notebook.cells[-1].update(source=SECRET),
        "ujian-akhir-semester": lambda notebook: notebook.metadata.update(widgets={"state": SECRET}),
    }.items():
        notebook = nbformat.read(folder / "chapters" / f"{name}.ipynb", 4)
        hide(notebook)
        nbformat.write(notebook, folder / "chapters" / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def dist(checkout, tmp_path_factory):
    """What pip builds: hatchling is its back end."""
    folder = tmp_path_factory.mktemp("dist")
    built = run("-m", "hatchling", "build", "-d", folder, cwd=checkout, packages="")
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def installed(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as archive:
        archive.extractall(dist / "installed")
    return dist / "installed"


def test_the_wheel_has_both_packages_whole_and_nothing_private(installed):
    files = contents(installed)
    assert leaks(files) == []
    for package in ("mlbook", "mlbook_projects"):
        assert {f"{package}/{name}" for name in contents(source.ROOT / package)} <= set(files)


def test_the_source_archive_has_nothing_private_and_builds_the_same_book(dist, installed, tmp_path):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        files = {member.name.partition("/")[2]: archive.extractfile(member).read() for member in archive}
    assert leaks(files) == []
    assert contents(installed / "mlbook" / "book").items() <= files.items()
    assert {"hatch_build.py", "pyproject.toml", "mlbook/__init__.py"} <= set(files)


@pytest.mark.parametrize("origin", ["installed", "checkout"])
def test_init_writes_the_whole_book_and_nothing_else_and_then_refuses(origin, request, tmp_path):
    book, packages = tmp_path / "buku saya", request.getfixturevalue(origin)
    assert run("-m", "mlbook", "init", book.name, cwd=tmp_path, packages=packages).returncode == 0
    files = contents(book)
    assert leaks(files) == []
    pages = [*source.pages(), *(page.with_suffix(".ipynb") for page in source.code_pages())]
    wanted = {f"chapters/{page.name}" for page in pages} | {"_config.yml", "_toc.yml"}
    wanted |= {f"slides/{outline.name}" for outline in source.outlines()}
    assert set(files) == wanted | {f"_ext/{name}" for name in contents(source.ROOT / "_ext")}
    chapter = "chapters/06-gradient-descent.ipynb"
    assert files[chapter] == (source.ROOT / chapter).read_bytes()

    (book / "_toc.yml").write_text("milik pembaca")
    again = run("-m", "mlbook", "init", book.name, cwd=tmp_path, packages=packages)
    assert again.returncode == 1 and "sudah berisi" in again.stderr
    assert (book / "_toc.yml").read_text() == "milik pembaca"


def test_the_guide_names_the_wheel_that_is_built(dist):
    guide = Path(source.CHAPTERS, "cara-memakai.md").read_text(encoding="utf-8")
    assert next(dist.glob("*.whl")).name in guide

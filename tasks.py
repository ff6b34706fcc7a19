"""Run one project task. Needs only Python 3.11 or newer: the first run makes .venv and installs into it."""

import argparse
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
SITE = ROOT / "_build" / "html"
SET_UP_FROM = ["pyproject.toml", "constraints.txt"]
TEX_PACKAGES = (
    "texlive-xetex texlive-latex-extra texlive-fonts-recommended texlive-lang-other "
    "fonts-freefont-otf latexmk"
)
# Words in pip's complaint, and what they mean. Offline it also finds no distribution, so order counts.
CAUSES = {
    "Long Path": "Alamat folder ini terlalu panjang bagi Windows. Pindahkan, misalnya ke C:\\buku.",
    "No space left": "Ruang penyimpanan habis. Pemasangan memerlukan sekitar 1,5 GB.",
    "Retrying|timed out": "Pustaka tidak dapat diunduh. Periksa sambungan internet, lalu ulangi.",
    "No matching distribution|ResolutionImpossible": (
        "Ada pustaka yang tidak tersedia dalam bentuk siap pakai untuk Python {version} di {platform}. "
        "Hapus folder .venv, lalu ulangi dengan Python 3.11 sampai 3.15 edisi 64-bit (di Windows: x64)."
    ),
}


def run(message: str, program: str, *arguments: str, cwd: Path = ROOT) -> None:
    """Say what is happening, run a program of .venv or of the system, and stop if it fails."""
    print(f"==> {message}", flush=True)
    path = os.pathsep.join([str(BIN), os.environ.get("PATH", "")])
    env = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT / "_ext"), "PYTHONUTF8": "1"}
    command = [shutil.which(program, path=path) or program, *arguments]
    if status := subprocess.run(command, cwd=cwd, env=env).returncode:
        print(f"==> Gagal: {message}", file=sys.stderr)
        sys.exit(status)


def install(*what: str) -> None:
    """Install into .venv from wheels alone, so that nothing is ever compiled."""
    if shutil.which("pip", path=BIN) is None:
        print("==> Membuat .venv", flush=True)
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(
                f"{error}\n==> Gagal membuat .venv. Pastikan folder ini dapat ditulisi. "
                "Di Debian dan Ubuntu, jalankan dahulu: sudo apt install python3-venv"
            )
    print("==> Memasang pustaka ke .venv (pertama kali perlu beberapa menit)", flush=True)
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", *what]
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    if done.returncode:
        causes = (cause for words, cause in CAUSES.items() if re.search(words, done.stderr))
        cause = next(causes, "Penyebabnya tertulis dalam pesan pip di atas.")
        cause = cause.format(version=platform.python_version(), platform=sysconfig.get_platform())
        sys.exit(f"{done.stderr}\n==> Gagal memasang pustaka. {cause}")


def set_up() -> None:
    version = re.findall(rb"__version__ = .*", (ROOT / "mlbook" / "__init__.py").read_bytes())
    wanted = b"".join([*version, *((ROOT / name).read_bytes() for name in SET_UP_FROM)])
    stamp = VENV / f"installed-{hashlib.sha256(wanted + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists():
        print("==> .venv sudah siap; pemasangan dilewati", flush=True)
        return
    install("-c", "constraints.txt", "-e", ".[book,dev]")
    for old in VENV.glob("installed-*"):
        old.unlink()
    stamp.touch()


def build(extra: list[str]) -> None:
    """Bangun situs ke _build/html."""
    run("Membuat wheel", "python", "-m", "hatchling", "build", "--clean", "-t", "wheel", "-d", str(SITE))
    run("Membangun situs", "jupyter-book", "build", ".", "--warningiserror", "--keep-going", *extra)


def serve(extra: list[str]) -> None:
    """Bangun situs, lalu sajikan di komputer ini. Nomor port boleh disebut."""
    build([])
    handler = partial(SimpleHTTPRequestHandler, directory=str(SITE))
    port = extra[0] if extra else "8000"
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), handler)
    except (OSError, ValueError, OverflowError):
        sys.exit(f"Port {port} tidak dapat dipakai. Pilih yang lain, misalnya: python tasks.py serve 8001")
    print(f"==> Buka http://127.0.0.1:{server.server_port}/ (Ctrl+C untuk berhenti)", flush=True)
    server.serve_forever()


def test(extra: list[str]) -> None:
    """Jalankan ruff, mypy, pytest, dan nbval."""
    run("Memeriksa gaya kode", "ruff", "check", ".")
    run("Memeriksa format kode", "ruff", "format", "--check", ".")
    run("Memeriksa tipe", "mypy")
    build([])
    parallel = ["-n", "2", "--dist", "loadfile"]
    run("Menjalankan uji dan nbval", "pytest", "--nbval", *parallel, *(extra or ["tests", "chapters"]))


def lab(extra: list[str]) -> None:
    """Buka salinan notebook milik Anda, di folder kerja/, dalam JupyterLab."""
    run("Menyalin notebook ke kerja/", "python", "-m", "bookext.notebook.workspace", "kerja")
    run("Membuka JupyterLab", "jupyter-lab", "kerja", *extra)


def notebooks(extra: list[str]) -> None:
    """Buat ulang chapters/*.ipynb dari sumbernya."""
    run("Membuat ulang notebook", "python", "-m", "bookext.notebook.files", *extra)


def pdf(extra: list[str]) -> None:
    """Buat _build/html/mlbook.pdf, lalu tautkan dari situs."""
    if not (shutil.which("xelatex") and shutil.which("latexmk")):
        sys.exit(
            "PDF memerlukan XeLaTeX dan latexmk.\n"
            f"Debian dan Ubuntu: sudo apt install {TEX_PACKAGES}\n"
            "Windows dan macOS: pasang TeX Live atau MacTeX."
        )
    run(
        "Menulis LaTeX",
        "jupyter-book",
        "build",
        ".",
        "--builder",
        "latex",
        "--warningiserror",
        "--keep-going",
    )
    folder = ROOT / "_build" / "latex"
    run(
        "Menjalankan XeLaTeX",
        "latexmk",
        "-xelatex",
        "-silent",
        "-halt-on-error",
        "-Werror",
        "mlbook.tex",
        cwd=folder,
    )
    SITE.mkdir(exist_ok=True)
    shutil.copyfile(folder / "mlbook.pdf", SITE / "mlbook.pdf")
    build(extra)


def bench(extra: list[str]) -> None:
    """Ukur kecepatan di samping pustaka pembanding."""
    run("Mengukur kecepatan", "python", "-m", "benchmarks", *extra)


def pins(extra: list[str]) -> None:
    """Perbarui constraints.txt, lalu periksa untuk setiap sistem dan versi Python."""
    install("uv")  # and no more, since the old pins may be what cannot be installed
    run("Memeriksa versi pustaka", "python", "scripts/pins.py", *extra)


def colab(extra: list[str]) -> None:
    """Jalankan semua notebook dengan versi pustaka Colab. Memerlukan Python 3.13."""
    run("Menjalankan notebook seperti di Colab", "python", "scripts/colab.py", *extra)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Buku ini memerlukan Python 3.11 atau yang lebih baru.")
    tasks: dict[str, Callable[[list[str]], None]] = {
        task.__name__: task for task in (serve, test, build, lab, notebooks, pdf, bench, pins, colab)
    }
    listing = "\n".join(f"  {name:10} {task.__doc__}" for name, task in tasks.items())
    parser = argparse.ArgumentParser(epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("extra", nargs=argparse.REMAINDER, help="diteruskan ke tugasnya")
    args = parser.parse_args()
    with suppress(KeyboardInterrupt):
        if args.task != "pins":
            set_up()
        tasks[args.task](args.extra)
        return
    sys.exit(130)


if __name__ == "__main__":
    main()

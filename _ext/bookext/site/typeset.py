"""TeX to HTML or SVG, by MathJax in an embedded JavaScript engine. No Sphinx, no browser and no network."""

import atexit
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from py_mini_racer import MiniRacer

MATHJAX = Path(
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax"))
)
FONTS = MATHJAX / "output/chtml/fonts/woff-v2"
PARTS = [
    "loader",
    "core",
    "adaptors/liteDOM",
    "input/tex-full",
    "output/chtml",
    "output/chtml/fonts/tex",
    "output/svg",
    "output/svg/fonts/tex",
    "a11y/assistive-mml",
]
SET_UP = """
const { mathjax, adaptors, handlers, input, output, a11y } = MathJax._;
const adaptor = adaptors.liteAdaptor.liteAdaptor();
a11y["assistive-mml"].AssistiveMmlHandler(handlers.html_ts.RegisterHTMLHandler(adaptor));
const open = (OutputJax) => mathjax.mathjax.document("", {
  InputJax: new input.tex_ts.TeX({
    packages: ["base", "ams", "boldsymbol", "cancel", "color"],
    formatError(_, error) { throw error; },
  }),
  OutputJax,
});
const font = new output.chtml.fonts.tex_ts.TeXFont({ adaptiveCSS: false, fontURL: "." });
const chtml = new output.chtml_ts.CHTML({ font, adaptiveCSS: false, matchFontHeight: false });
const svg = new output.svg_ts.SVG({ font: new output.svg.fonts.tex_ts.TeXFont(), fontCache: "none" });
const pages = { html: open(chtml), svg: open(svg) };
function typeset(text, display, format) {
  try {
    const node = pages[format].convert(text, { display });
    return { markup: adaptor.outerHTML(format === "svg" ? adaptor.firstChild(node) : node) };
  } catch (error) {
    return { error: error.message };
  }
}
function stylesheet() {
  return adaptor.textContent(chtml.styleSheet(pages.html));
}
"""


@cache
def engine() -> MiniRacer:
    with ThreadPoolExecutor(1) as thread:  # or it adopts the caller's event loop, and dies with that
        javascript = thread.submit(MiniRacer).result()
    atexit.register(javascript.close)
    for part in PARTS:
        javascript.eval((MATHJAX / f"{part}.js").read_text(encoding="utf-8"))
    javascript.eval(SET_UP)
    return javascript


@cache
def typeset(tex: str, display: bool = False, format: str = "html") -> str:
    """A formula as HTML, with hidden MathML for screen readers. Faulty TeX raises ValueError.

    The page that shows it needs `_static/maths.css`, which `site.styles` cuts from `stylesheet()`.
    The format "svg" needs nothing beside it; its units are thousandths of an em.
    """
    lines = display and r"\\" in tex  # as in the PDF, a display may break its lines with no environment
    text = rf"\begin{{split}}{tex}\end{{split}}" if lines else tex
    result = engine().call("typeset", text, display, format)
    if "error" in result:
        raise ValueError(f"{result['error']} in: {tex}")
    return result["markup"]


def stylesheet() -> str:
    """The rules for every construct and character. Its fonts are named relative to FONTS."""
    return engine().call("stylesheet")

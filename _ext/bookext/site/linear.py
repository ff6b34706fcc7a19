"""A formula on one line, for where nothing typesets it: (a + b)/2, R², βⱼ."""

import re
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree import ElementTree

from bookext.site.typeset import typeset

SCRIPTS = {
    "_": dict(zip("0123456789+−ijknp", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₚ", strict=True)),
    "^": dict(zip("0123456789+−()kn⊤∗∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵏⁿᵀ*°′", strict=True)),
}
ALPHABETS = {"script": "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵", "double-struck": "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ"}
ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0305", "→": "\u20d7"}
RELATIONS = set("=≠≈<>≤≥∈→⇒")
OPERATORS = set("+−±×⋅")  # spaced, unless they are a sign
BESIDE_A_BARE_FRACTION = {*RELATIONS, *"+−;"}
NEEDLESS_SPACE = re.compile(r"^ +| +$| +(?=[ ),;\]/])|(?<=[A-Za-z]{2}) (?=\()|(?<=[(/]) +")


class Run(NamedTuple):
    """Text in one style. `level` is "_" for a subscript and "^" for a superscript."""

    text: str
    bold: bool = False
    italic: bool = False
    level: str = ""
    link: str = ""


def grouped(runs: list[Run]) -> list[Run]:
    """In brackets, unless it is one symbol, one number or one bracket already."""
    simple = re.fullmatch(r"[\d,]+|∂?\w[\u0300-\u036f²³ᵢⱼ₀-₉]*(_\w+)?|\([^()]*\)", unstyled(runs).strip())
    return runs if simple else [Run("("), *runs, Run(")")]


def script(level: str, text: str) -> str:
    small = SCRIPTS[level]
    if set(text) <= small.keys():
        return "".join(small[character] for character in text)
    return f"{level}{text if text.isalnum() else unstyled(grouped([Run(text)]))} "


def unstyled(runs: list[Run]) -> str:
    parts = ((level, "".join(run.text for run in group)) for level, group in groupby(runs, lambda r: r.level))
    return "".join(script(level, text) if level else text for level, text in parts)


def shifted(level: str, runs: list[Run]) -> list[Run]:
    """A script's own scripts become characters."""
    if [run.text for run in runs] in (["∘"], ["′"]):  # as characters, these are raised already
        return [Run(script(level, runs[0].text))]
    return [run._replace(text=unstyled([run]).replace(" ", ""), level=level) for run in runs]


def spaced(parts: list[list[Run]]) -> list[Run]:
    runs: list[Run] = []
    for part in parts:
        opened = not runs or re.search(rf"[(\[{''.join(RELATIONS)},;] ?$", unstyled(runs))
        runs += [Run(" "), *part, Run(" ")] if unstyled(part) in OPERATORS and not opened else part
    return runs


def linear(element: ElementTree.Element) -> list[Run]:
    """MathML on one line."""
    tag, text = element.tag.rpartition("}")[2], (element.text or "").replace("\u2061", "")
    match tag, [linear(child) for child in element]:
        case "mfrac", [above, below] if element.get("linethickness") == "0":  # a binomial coefficient
            return [*shifted("^", above), *shifted("_", below)]
        case "mfrac", [above, below]:
            return [Run("("), *grouped(above), Run("/"), *grouped(below), Run(")")]
        case "msqrt", parts:
            return [Run("√"), *grouped(spaced(parts)), Run(" ")]
        case "mroot", [base, index]:
            return [*shifted("^", index), Run("√"), *grouped(base), Run(" ")]
        case "mover", [base, [accent]] if accent.text in ACCENTS:
            return [run._replace(text=run.text + ACCENTS[accent.text]) for run in base]
        case (("msub" | "munder"), [base, low]):
            return tidy(base) + shifted("_", low)
        case (("msup" | "mover"), [base, high]):
            return tidy(base) + shifted("^", high)
        case (("msubsup" | "munderover"), [base, low, high]):
            return tidy(base) + shifted("_", low) + shifted("^", high)
        case (("mtable" | "mtr"), parts):
            between = Run("; " if tag == "mtable" else " ")
            return [run for part in parts for run in (between, *part)][1:]
        case "mspace", _:
            return [Run(" ")]
        case (("mi" | "mo"), _) if text in RELATIONS or (len(text) > 1 and text.isalpha()):
            return [Run(f" {text} ")]
        case "mo", _ if text in ",;":
            return [Run(f"{text} ")]
        case "mrow", [[Run(", ")]]:  # the decimal comma, {,}
            return [Run(",")]
        case "mi", _ if (variant := element.get("mathvariant")) in ALPHABETS:
            return [Run(text.translate(str.maketrans(ascii_uppercase, ALPHABETS[variant])))]
        case _, []:
            variant = element.get("mathvariant", "italic" if tag == "mi" else "")
            return [Run(text, "bold" in variant, "italic" in variant)]
        case _, parts:
            return spaced(parts)


def tidy(runs: list[Run]) -> list[Run]:
    text = "".join(run.text for run in runs)
    needless = {i for match in NEEDLESS_SPACE.finditer(text) for i in range(*match.span())}
    kept = iter("" if i in needless else character for i, character in enumerate(text))
    cut = (run._replace(text="".join(next(kept) for _ in run.text)) for run in runs)
    return [run for run in cut if run.text]


def is_fraction(element: ElementTree.Element) -> bool:
    return element.tag.endswith("mfrac") or (
        len(element) == 1 and not element.tag.endswith("msqrt") and is_fraction(element[0])
    )


def styled(tex: str) -> list[Run]:
    """The formula for a program that has bold, italics and scripts. Faulty TeX raises ValueError."""
    mathml = re.findall(r"<math.*</math>", typeset(tex, False), re.S)[0]
    root = ElementTree.fromstring(re.sub("&nbsp;|\xa0", " ", mathml))
    parts = [linear(child) for child in root]
    texts = ["=", *(unstyled(part).strip() for part in parts), "="]  # an end is as safe as a relation
    for i, child in enumerate(root):
        if is_fraction(child) and {texts[i], texts[i + 2]} <= BESIDE_A_BARE_FRACTION:
            parts[i] = parts[i][1:-1]
    return tidy(spaced(parts))


def formula(tex: str) -> str:
    try:
        return NEEDLESS_SPACE.sub("", unstyled(styled(tex)))
    except ValueError:  # whatever typesets it reports that
        return tex

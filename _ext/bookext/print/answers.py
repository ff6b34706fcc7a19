"""What the site folds out of sight goes to the chapter's end, and each question names its answer's page."""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from sphinx_exercise.nodes import is_exercise_node, solution_node

from bookext import source
from bookext.print.tex import latex, mark, page_of, whole
from bookext.site.folds import contents, folds
from bookext.source.quiz import quiz_node


def lead(title: list[Any], content: list[Any]) -> list[Any]:
    """The content, with a bold lead-in at the start of its first paragraph."""
    if not isinstance(content[0], nodes.paragraph):
        content = [nodes.paragraph(), *content]
    content[0].insert(0, [nodes.strong("", "", *title), nodes.Text(" ")])
    return content


def answer(kind: str, label: str, title: str, content: list[Any]) -> list[Any]:
    """Its title leads back to the question."""
    link = [mark(f"{kind}:{label}"), latex(rf"\hyperref[soal:{label}]{{"), nodes.Text(title), latex("}")]
    return [latex(r"\medskip"), *lead(link, content)]


def pointer(kind: str, label: str) -> list[Any]:
    return [latex(rf"\mlbookpointer{{{kind}:~"), page_of(f"{kind}:{label}"), latex("}")]


def lettered(items: Iterable[list[Any]]) -> nodes.enumerated_list:
    entries = (nodes.list_item("", *content) for content in items)
    return nodes.enumerated_list("", *entries, enumtype="loweralpha", prefix="(", suffix=")")


def take_quiz(quiz: Any) -> list[Any]:
    question, *options = quiz.children
    label, title = quiz["label"], f"Kuis {quiz['number']}."
    asked = lead([mark(f"soal:{label}"), nodes.Text(title)], question.children)
    asked[0] += pointer("Kunci", label)
    if quiz["numeric"]:  # the reader has seen no options, so the right number comes first
        key: nodes.Element = nodes.bullet_list()
        for text, reply in sorted(options, key=lambda option: not option["right"]):
            number = text.astext().replace("-", "\N{MINUS SIGN}")
            key += nodes.list_item("", *lead([nodes.Text(f"Jawaban {number}:")], reply.children))
    else:
        asked.append(lettered([nodes.paragraph("", "", option[0])] for option in options))
        key = lettered(option[1].children for option in options)
    quiz.parent.replace(quiz, [whole(*asked), latex(r"\medskip")])
    return answer("Kunci", label, title, [key])


def is_fold(node: Any, title: str) -> bool:
    return folds(node) and node[0].astext() == title


def take_help(page: Any, labels: dict[str, source.Label]) -> dict[str, list[Any]]:
    """Hints and solutions belong to the exercise before them."""
    taken: dict[str, list[Any]] = {"Petunjuk": [], "Pembahasan": []}
    for node in list(page.findall(nodes.Element)):
        if is_exercise_node(node):
            label, level = node["label"], node.next_node(nodes.paragraph)
            level += mark(f"soal:{label}")
        elif isinstance(node, solution_node) or is_fold(node, "Petunjuk"):
            kind = "Pembahasan" if isinstance(node, solution_node) else "Petunjuk"
            level += pointer(kind, label)
            taken[kind] += answer(kind, label, f"Latihan {labels[label].number}.", contents(node))
            node.parent.remove(node)
    return taken


def take_outcomes(page: Any) -> list[Any]:
    """A playground's experiment is one paragraph with a bold title, and a fold says what happens."""
    taken = []
    for count, fold in enumerate(list(page.findall(lambda node: is_fold(node, "Yang terjadi")))):
        label, question = f"{page['docname']}-{count}", fold.previous_sibling()
        taken += answer("Jawaban", label, question.next_node(nodes.strong).astext(), contents(fold))
        question += [mark(f"soal:{label}"), *pointer("Jawaban", label)]
        fold.parent.remove(fold)
    return taken


def move_answers(page: Any, labels: dict[str, source.Label]) -> None:
    exercises = take_help(page, labels)
    groups = {
        "Petunjuk latihan": exercises["Petunjuk"],
        "Kunci kuis": [node for quiz in list(page.findall(quiz_node)) for node in take_quiz(quiz)],
        "Pembahasan latihan": exercises["Pembahasan"],
        "Yang terjadi": take_outcomes(page),
    }
    end = [[latex(rf"\mlbookanswers{{{title}}}"), *group] for title, group in groups.items() if group]
    if end:
        page.next_node(nodes.section).extend([latex(r"\mlbookturn"), *(n for group in end for n in group)])


def separate_exams(book: nodes.Element) -> None:
    """A sample paper starts a page, and so does its key, which the site folds."""
    for raw in list(book.findall(nodes.raw)):
        if raw.astext().startswith('<details class="mlbook-fold">'):
            title = raw.parent.next_node(nodes.paragraph)
            title.parent.insert(title.parent.index(title), latex(r"\clearpage"))
            raw.parent.replace(raw, latex(r"\clearpage"))

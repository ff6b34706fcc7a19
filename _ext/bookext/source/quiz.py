"""The `quiz` and `quiz-number` directives."""

from collections import Counter
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

from bookext import source


class quiz_node(nodes.General, nodes.Element):
    """Children: the question, then one container an option, holding its text and its feedback."""


class Quiz(SphinxDirective):
    has_content = True
    option_spec = {"label": directives.unchanged_required, "tolerance": float}

    def parsed(self, text: str) -> nodes.container:
        node = nodes.container()
        self.state.nested_parse(StringList(text.splitlines()), self.content_offset, node)
        return node

    def run(self) -> list[nodes.Node]:
        numeric = self.name == "quiz-number"
        question, options = source.parse_quiz("\n".join(self.content), numeric)
        number = f"{source.prefix(Path(self.env.docname))}{self.env.new_serialno('quiz') + 1}"
        node = quiz_node(number=number, numeric=numeric, tolerance=source.tolerance(self.options))
        node["label"] = self.options["label"]
        node += self.parsed(question)
        for option in options:
            text = nodes.inline("", "", *self.state.inline_text(option.text, self.lineno)[0])
            value = option.number if numeric and option.text != source.OTHERWISE else None
            feedback = self.parsed(f"**{option.verdict}** {option.feedback}")
            node += nodes.container("", text, feedback, right=option.right, value=value, key=option.key)
        return [node]


def check_labels(pages: list[Path]) -> None:
    """Readers' answers are kept under these labels."""
    counts: Counter[str] = Counter()
    for page in pages:
        for quiz in source.quizzes(page).values():
            if not quiz.options.get("label"):
                raise ExtensionError(f"{page.name}: a quiz needs a :label:. It begins: {quiz.body[:60]}")
            counts[quiz.options["label"]] += 1
    if repeated := [label for label, count in counts.items() if count > 1]:
        raise ExtensionError(f"Each quiz needs a :label: of its own. Repeated: {', '.join(repeated)}")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: check_labels(source.pages()))
    app.add_node(quiz_node)
    app.add_directive("quiz", Quiz)
    app.add_directive("quiz-number", Quiz)

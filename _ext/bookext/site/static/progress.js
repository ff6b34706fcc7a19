// Keeps a chapter's quiz answers and finished exercises, and counts them.
{
  const quizzes = [...document.querySelectorAll(".mlbook-quiz")];
  const boxes = [...document.querySelectorAll(".mlbook-done input")];
  const isRight = (feedback) => feedback.classList.contains("right");

  function keep(place, section, label, fields) {
    if (mlbookStore.update(section, label, fields) || document.querySelector(".mlbook-unkept")) return;
    const textContent = "Peramban ini tidak dapat menyimpan kemajuan Anda, jadi jawaban hilang ketika halaman ditutup.";
    place.after(Object.assign(document.createElement("p"), { className: "mlbook-unkept", textContent }));
  }

  function answered(quiz, feedback, answer) {
    if (!feedback?.dataset.option) return; // not read as a number
    const right = isRight(feedback);
    const fields = { option: feedback.dataset.option, answer, right, ...(right ? {} : { missed: true }) };
    keep(quiz, "quizzes", quiz.dataset.label, fields);
  }

  // An option that has since been reworded is not guessed at: the quiz stands open, and its verdict still counts.
  function showAnswer(quiz) {
    const { option, answer, right } = mlbookStore.get("quizzes", quiz.dataset.label);
    const feedbacks = [...quiz.querySelectorAll(".mlbook-feedback")];
    const chosen = option && feedbacks.find((feedback) => feedback.dataset.option === option);
    const field = quiz.querySelector(".mlbook-answer input");
    if (!chosen || (field && field.value !== field.defaultValue)) return; // the reader is typing
    if (field) {
      field.value = field.defaultValue = answer ?? "";
      feedbacks.forEach((feedback) => feedback.classList.toggle("shown", feedback === chosen));
    } else chosen.parentElement.querySelector("input").checked = true;
    if (right !== isRight(chosen)) answered(quiz, chosen, answer); // the book corrected its key
  }

  function count() {
    for (const box of boxes) {
      const { done, passed } = mlbookStore.get("exercises", box.dataset.label);
      box.checked = Boolean(done || passed);
      box.disabled = Boolean(passed);
      box.nextElementSibling.textContent = passed ? "Lolos pemeriksaan" : "Sudah saya kerjakan";
    }
    const right = quizzes.filter((quiz) => mlbookStore.get("quizzes", quiz.dataset.label).right);
    document.querySelector(".mlbook-count").textContent = right.length + boxes.filter((box) => box.checked).length;
  }

  for (const quiz of quizzes) {
    const field = quiz.querySelector(".mlbook-answer input");
    if (field) quiz.addEventListener("submit", () => answered(quiz, quiz.querySelector(".shown"), field.value));
    else quiz.addEventListener("change", ({ target }) => answered(quiz, target.parentElement.querySelector(".mlbook-feedback")));
  }
  for (const box of boxes) {
    box.addEventListener("change", () => keep(box.parentElement, "exercises", box.dataset.label, { done: box.checked }));
  }

  const show = () => {
    quizzes.forEach(showAnswer);
    count();
  };
  show();
  mlbookStore.watch(show);
  addEventListener("mlbook-store", ({ detail }) => ["quizzes", "exercises"].includes(detail) && count());
}

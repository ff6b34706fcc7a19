// Starts a deck, and moves each lab to the setting that the lecturer has clicked to.
const deck = document.querySelector(".reveal");
Reveal.initialize({
  width: Number(deck.dataset.width),
  height: Number(deck.dataset.height),
  margin: 0,
  maxScale: 4,
  center: false,
  transition: "none",
  backgroundTransition: "none",
  hash: true,
  controlsTutorial: false,
  help: false, // it is in English
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

function moveLab() {
  const slide = Reveal.getCurrentSlide();
  const stop = [...slide.querySelectorAll(".step:not(.fragment) .stop, .visible .stop")].pop();
  if (!stop) return;
  const controls = slide.querySelectorAll(".mlbook-control");
  JSON.parse(stop.dataset.positions).forEach((position, i) => {
    const inputs = controls[i].querySelectorAll("input");
    const input = inputs[0].type === "range" ? Object.assign(inputs[0], { value: position }) : inputs[position];
    input.checked = true;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, moveLab);

// A lab's still gives way to its large twin, which a saved deck and the ZIP lack.
function sharpen({ currentSlide }) {
  const still = currentSlide.querySelector("img.visual[src*='_labs/']");
  if (!still || Math.min(innerWidth, innerHeight) <= 480) return;
  const src = still.src.replace("_labs/", "_labs-large/");
  Object.assign(new Image(), { onload: () => (still.src = src), src });
}
for (const event of ["ready", "slidechanged"]) Reveal.on(event, sharpen);

// A control that kept the focus would take the keys of a presenter's remote.
const letGo = () => document.activeElement.blur();
addEventListener("click", ({ detail }) => detail && setTimeout(letGo));
addEventListener("keydown", ({ key }) => key.startsWith("Page") && letGo(), true);

document.querySelector("#layar-penuh").onclick = () => document.documentElement.requestFullscreen?.();
document.querySelector("#simpan").onclick = ({ target }) => {
  const { page } = document.querySelector("[data-page]").dataset;
  mlbookOffline.offer(target.parentElement, [page], "Salindia ini beserta labnya");
};
const LABELS = { ".navigate-left": "Mundur", ".navigate-right": "Maju" };
Reveal.on("ready", () => {
  for (const [button, label] of Object.entries(LABELS)) deck.querySelector(button).setAttribute("aria-label", label);
  deck.querySelector(".resume-button").textContent = "Lanjutkan";
});

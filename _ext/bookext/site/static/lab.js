// A lab on the site: the controls choose among pictures that Python drew at build time.
for (const lab of document.querySelectorAll(".mlbook-lab")) {
  const { files, captions, texts, interval } = JSON.parse(lab.dataset.lab);
  const picture = lab.querySelector("img");
  const readout = lab.querySelector(".mlbook-readout");
  const controls = [...lab.querySelectorAll(".mlbook-control")];
  const frames = new Map();
  const large = (file) => file.replace("_labs/", "_labs-large/");
  const arrives = (file) => load(file, "high").decode().then(() => true, () => false);
  const projected = () => lab.closest(".mlbook-full, .reveal") && Math.min(innerWidth, innerHeight) > 480;
  let wanted;
  let largeMissing = false; // as it is offline and in the ZIP

  function load(file, priority) {
    if (!frames.has(file)) {
      const onerror = () => frames.delete(file); // so that it is asked for again
      frames.set(file, Object.assign(new Image(), { onerror, fetchPriority: priority, src: file }));
    }
    return frames.get(file);
  }

  // The old picture and its caption stay until the new one is decoded, so nothing flickers.
  async function show() {
    const index = controls.reduce((sum, control, i) => {
      const input = control.querySelector("[type=range], :checked");
      if (input.type === "range") {
        control.querySelector("b").textContent = texts[i][input.value];
        input.setAttribute("aria-valuetext", texts[i][input.value]);
      }
      return sum * texts[i].length + Number(input.value);
    }, 0);
    wanted = index;
    lab.setAttribute("aria-busy", "true");
    const sharp = projected() && frames.get(large(files[index]))?.naturalWidth;
    const file = sharp ? large(files[index]) : files[index];
    const loaded = await arrives(file);
    if (wanted !== index) return;
    lab.removeAttribute("aria-busy");
    lab.classList.toggle("mlbook-stale", !loaded);
    if (loaded) picture.src = file;
    readout.textContent = loaded ? captions[index] : "Gambar gagal dimuat. Periksa koneksi, lalu geser lagi.";
    if (!sharp && projected() && !largeMissing) sharpen(index);
  }

  // The ordinary frame never waits for the large one. Once one has come, the rest follow.
  async function sharpen(index) {
    largeMissing = !(await arrives(large(files[index])));
    if (largeMissing || !projected()) return;
    files.forEach((file) => load(large(file), "low"));
    if (wanted === index) show();
  }

  for (const button of lab.querySelectorAll(".mlbook-control button")) {
    const slider = button.parentElement.querySelector("input");
    let run = null;
    const setRun = (value) => {
      run = value;
      button.textContent = run ? "Jeda" : "Putar";
      readout.setAttribute("aria-live", run ? "off" : "polite");
    };
    slider.addEventListener("input", () => setRun(null));
    button.addEventListener("click", async () => {
      if (run) return setRun(null);
      const mine = {};
      setRun(mine);
      let next = slider.value === slider.max ? 0 : Number(slider.value) + 1;
      while (run === mine) {
        slider.value = next++;
        await show();
        if (slider.value === slider.max) return setRun(null);
        await new Promise((resolve) => setTimeout(resolve, interval));
      }
    });
  }

  lab.addEventListener("input", show);
  lab.addEventListener("mlbook-resize", () => {
    largeMissing = false;
    show();
  });
  // A browser can report the network back a moment before a request gets through.
  const retry = () => lab.classList.contains("mlbook-stale") && show();
  addEventListener("online", () => [0, 1000, 5000].forEach((delay) => setTimeout(retry, delay)));

  // Frames load once the reader stops at the lab, not while scrolling past it.
  let timer;
  new IntersectionObserver((entries, observer) => {
    clearTimeout(timer);
    if (!entries.pop().isIntersecting) return;
    timer = setTimeout(() => {
      observer.disconnect();
      files.forEach((file) => load(file, "low"));
      show();
    }, 300);
  }, { threshold: 0.3 }).observe(lab);
}

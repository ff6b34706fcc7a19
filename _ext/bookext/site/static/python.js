// Python for any feature of a page; docs/python-in-the-page.md has the interface.
// This file must parse in Chrome 80, which cannot run Python but must be able to say so.
const mlbookPython = (() => {
  const script = document.currentScript;
  const base = new URL("../_python/", script.src).href;
  const { files = [], layout } = JSON.parse(script.dataset.runtime || "{}");
  const UNASKED = 200e3; // bytes: a new edition's own modules, never the runtime
  const held = new Map(); // files that the browser would not keep
  const boxes = new Set(); // where progress is shown
  let worker, starting, pending, download;
  let ready = false;
  let queue = Promise.resolve();

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const megabytes = (bytes) => `${(Math.ceil(bytes / 1e5) / 10).toFixed(1).replace(".", ",")} MB`;
  const total = (list) => list.reduce((sum, [, size]) => sum + size, 0);
  const failure = (name, message) => Object.assign(new Error(message), { name });
  const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });

  function refusal() {
    if (location.protocol === "file:") return "Python tidak dapat berjalan pada buku yang dibuka dari folder.";
    if (!files.length) return "Salinan buku ini dibangun tanpa Python.";
    const able = window.WebAssembly?.Exception && window.DecompressionStream && [].toSorted;
    return able ? "" : "Peramban ini belum dapat menjalankan Python. Cobalah Chrome, Firefox, atau Safari terbaru.";
  }

  function say(box, text, ...more) {
    const note = element("div", { className: "mlbook-python" });
    const row = element("div");
    row.append(...more);
    note.append(element("p", { textContent: text }), row);
    const focused = box.contains(document.activeElement);
    box.textContent = "";
    box.append(note);
    if (focused) row.querySelector("button")?.focus({ preventScroll: true });
  }

  function notebook() {
    const link = document.querySelector('a[href$=".ipynb"][download]');
    return link ? element("a", { href: link.href, download: "", textContent: "Unduh notebook" }) : "";
  }

  // Storage may be blocked, full, or absent on plain HTTP. Python then lasts as long as the page.
  async function kept(action) {
    try {
      return await action(await caches.open(`mlbook-python ${base}`));
    } catch (error) {
      return undefined;
    }
  }

  const find = async (name) => held.get(name) ?? kept(async (cache) => (await cache.match(base + name))?.blob());

  async function missing() {
    const found = await Promise.all(files.map(([name]) => find(name)));
    return files.filter((file, i) => !found[i]);
  }

  const forget = (spared) =>
    kept(async (cache) => {
      for (const request of await cache.keys()) {
        if (!spared.some(([name]) => request.url === base + name)) await cache.delete(request);
      }
    });

  async function fetchFile([name, size], progress) {
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => download.abort(), 45e3); // a stalled connection
    };
    try {
      wait();
      const response = await fetch(base + name, { signal: download.signal, cache: "no-store" });
      if (response.status === 404) throw failure("Outdated");
      const reader = response.body.getReader();
      const chunks = [];
      for (let chunk; (chunk = (await reader.read()).value); wait()) {
        chunks.push(chunk);
        progress(chunk.length);
      }
      const blob = new Blob(chunks);
      if (blob.size !== size) throw new Error(); // such as a hotspot's login page
      const stored = await kept((cache) => cache.put(base + name, new Response(blob)).then(() => true));
      if (!stored) held.set(name, blob);
    } catch (error) {
      throw error.name === "Outdated" ? error : failure("Interrupted");
    } finally {
      clearTimeout(timer);
    }
  }

  // Without a network, another edition's worker or modules are better than none.
  async function substitute([name], error) {
    const kind = base + name.replace(/^(worker|book)-.*/, "$1-");
    const other = await kept(async (cache) => {
      const request = (await cache.keys()).find(({ url }) => url.startsWith(kind));
      return request && (await cache.match(request)).blob();
    });
    if (!other) throw error;
    held.set(name, other);
  }

  async function fetchMissing() {
    const wanted = await missing();
    let done = total(files) - total(wanted);
    download = new AbortController();
    const progress = (bytes) => {
      done += bytes;
      for (const box of boxes) {
        if (!box.querySelector("progress")) {
          const count = element("span");
          count.setAttribute("aria-hidden", "true"); // the bar says it, and less often
          const bar = element("progress", { max: total(files), title: "Unduhan Python" });
          say(box, "Mengunduh Python…", bar, count, button("Batal", () => download.abort()));
        }
        box.querySelector("progress").value = done;
        box.querySelector("span").textContent = `${megabytes(done)} dari ${megabytes(total(files))}`;
      }
    };
    if (wanted.length) progress(0);
    for (const file of wanted) await fetchFile(file, progress).catch((error) => substitute(file, error));
    if (!held.size) await forget(files);
  }

  function send(message, onEmit) {
    return new Promise((resolve, reject) => {
      pending = reject;
      worker.onerror = (event) => {
        event.preventDefault();
        reject(failure("Crashed", event.message));
      };
      worker.onmessage = ({ data }) => {
        if ("emitted" in data) onEmit(data.emitted);
        else if (data.error) reject(failure(data.error.name, data.error.message));
        else resolve(JSON.parse(data.result));
      };
      worker.postMessage(message);
    }).finally(() => (pending = null));
  }

  function discard() {
    worker?.terminate();
    worker = starting = null;
    ready = false;
  }

  async function launch() {
    try {
      await fetchMissing();
      boxes.forEach((box) => say(box, "Menyalakan Python…"));
      const [code, book, ...pieces] = await Promise.all(files.map(([name]) => find(name)));
      const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
      worker = new Worker(address, { type: "module" });
      await send({ book, pieces, layout });
      ready = true;
    } catch (error) {
      if (error.name === "DataError") {
        held.clear();
        await forget([]);
      }
      discard();
      throw error;
    }
  }

  const ask = (box, text, yes, ...more) =>
    new Promise((resolve) => {
      say(box, text, button(yes, () => resolve(true)), button("Nanti saja", () => resolve(false)), ...more);
    });

  async function trouble({ name }) {
    if (name === "Outdated") return "Buku ini sudah diperbarui. Muat ulang halaman, lalu coba lagi.";
    const left = `Masih ada ${megabytes(total(await missing()))} yang perlu diunduh.`;
    if (name === "Interrupted") return `Unduhan terhenti. ${left}`;
    if (name === "DataError") return `Unduhan tadi rusak. ${left}`;
    return "Python gagal dinyalakan. Tutup tab lain agar memori lega, atau perbarui peramban Anda.";
  }

  async function start(box) {
    if (ready) return true;
    if (refusal()) {
      say(box, `${refusal()} Kodenya tetap dapat dijalankan di notebook.`, notebook());
      return false;
    }
    const size = starting ? 0 : total(await missing());
    let agreed = size <= UNASKED;
    if (!agreed) {
      const after = (await kept(() => true))
        ? "Cukup sekali; sesudah itu ia tersimpan dan dapat dipakai tanpa internet."
        : "Peramban ini tidak mengizinkannya disimpan, jadi unduhan berulang di tiap halaman.";
      const licences = element("a", { href: `${base}licences.txt`, textContent: "Lisensi" });
      agreed = await ask(box, `Python perlu diunduh dahulu: ${megabytes(size)}. ${after}`, "Unduh", licences);
    }
    while (agreed && !ready) {
      boxes.add(box);
      say(box, "Menyalakan Python…");
      const error = await (starting = starting ?? launch()).catch((reason) => reason);
      boxes.delete(box);
      if (error) agreed = await ask(box, await trouble(error), "Coba lagi", notebook());
    }
    box.textContent = "";
    return agreed;
  }

  function call(name, values = {}, onEmit = null) {
    const mine = worker;
    const answer = queue.then(async () => {
      if (!ready || mine !== worker) throw failure("Stopped");
      try {
        return await send({ name, json: JSON.stringify(values), emits: Boolean(onEmit) }, onEmit);
      } catch (error) {
        if (error.name === "PythonError" || error.name === "Stopped") throw error;
        discard();
        throw failure("Crashed", error.message);
      }
    });
    queue = answer.catch(() => {});
    return answer;
  }

  function stop() {
    if (!ready || !pending) return;
    pending(failure("Stopped"));
    discard();
    (starting = launch()).catch(() => {}); // ready again by the time the reader has mended the code
  }

  const isKept = async () => !refusal() && total(await missing()) <= UNASKED;
  return { start, call, stop, refusal, isKept };
})();

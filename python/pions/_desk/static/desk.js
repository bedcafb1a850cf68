// Wires the page's elements, which say what they want through data- attributes.
import { act, flush, isUnsaved, lastVersion, save, saveSoon, say, touch } from "./saving.js";

const one = (selector) => document.querySelector(selector);
const isField = (element) => element.matches("input, textarea, select");

document.addEventListener("input", ({ target }) => {
  if (target.dataset.save) "live" in target.dataset ? saveSoon(target) : touch(target);
  showSum();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.confirm && !confirm(target.dataset.confirm)) target.checked = !target.checked;
  if (target.dataset.save) save(target);
  if (target.dataset.upload) upload(target.files);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) {
    act(form.action, new FormData(form), form.dataset.go);
  }
});

// A link waits for what was typed to be saved, and is not followed if that fails.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (link && isUnsaved()) {
    event.preventDefault();
    if (await flush()) link.click();
  }
  const text = event.target.dataset.copy;
  if (text !== undefined) {
    navigator.clipboard.writeText(text).then(
      () => say("Les notes sont copiées. Collez-les avec Ctrl+V."),
      () => say("Le navigateur refuse de copier. Téléchargez le tableau des notes."),
    );
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.isComposing) return;
  const submits = key === "Enter" && ("next" in target.dataset || event.ctrlKey || event.metaKey);
  const isIdle = !isField(target) || ("next" in target.dataset && !target.value);
  const isBack = (submits && event.shiftKey) || (isIdle && key === "ArrowLeft");
  const isForward = submits || (isIdle && key === "ArrowRight");
  const link = one(isBack ? "a[rel=prev]" : "a[rel=next]");
  if (link && (isBack || isForward)) {
    event.preventDefault();
    link.click();
  }
});

function upload(files) {
  const field = one("[data-upload]");
  if (!files.length || !field) return;
  const body = new FormData();
  for (const file of files) body.append("fichier", file);
  document.querySelectorAll("[data-upload]").forEach((each) => (each.value = ""));
  act(field.dataset.upload, body);
}

// A file that misses its target must not take the browser away from the desk.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name !== "drop") return;
    if (!one("[data-upload]")) {
      say("Les fichiers se déposent à l'étape « Copies » d'un devoir.");
    } else if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      say("Faites d'abord un zip de ce dossier : clic droit, puis « Compresser ».");
    } else {
      upload(event.dataTransfer.files);
    }
  });
}

// Another tab, a spreadsheet or the command may have changed the files meanwhile.
async function refreshIfStale() {
  const address = document.body.dataset.versionUrl;
  if (!address || document.hidden || isUnsaved()) return;
  const known = lastVersion();
  const answer = await fetch(address).then((reply) => reply.json(), () => null).catch(() => null);
  if (answer && answer.version !== known && known === lastVersion() && !isUnsaved()) location.reload();
}
addEventListener("focus", refreshIfStale);
addEventListener("pageshow", (event) => event.persisted && location.reload());

function showSum() {
  const points = [...document.querySelectorAll("[data-sum]")].map((each) => each.value.replace(",", "."));
  const sum = points.reduce((total, each) => total + (Number(each) || 0), 0);
  if (one("#sum")) one("#sum").textContent = sum.toLocaleString("fr");
}

function showTheLine(code) {
  const name = code.dataset.function.split(".").pop();
  const graded = one("[data-graded]");
  const lines = [...(graded?.querySelectorAll(".listing span") ?? [])];
  const definition = lines.findLast((line) => line.textContent.trim().startsWith(`def ${name}(`));
  const line = code.querySelector(".marked") ?? definition ?? graded;
  if (line) code.scrollTop = line.offsetTop - code.clientHeight / (line.matches(".marked") ? 2.5 : 10);
}

async function followProgress(panel) {
  for (;;) {
    const { over, done, total } = await (await fetch(panel.dataset.url)).json();
    if (over && !isUnsaved()) return location.reload();
    if (total) {
      Object.assign(panel.querySelector("progress"), { max: total, value: done });
      panel.querySelector("output").textContent = `${done} ${done > 1 ? "copies" : "copie"} sur ${total}`;
    }
  }
}

showSum();
one("[autofocus]")?.select();
if (one("#code")) showTheLine(one("#code"));
if (one("#progress")) {
  followProgress(one("#progress")).catch(() => say("Le bureau ne répond plus. Relancez-le."));
}

// Wires the page's elements, which say what they want through data- attributes.
import { makeEditor } from "./editor.js";
import { act, flush, isUnsaved, lastVersion, save, saveSoon, say, touch } from "./saving.js";

const one = (selector) => document.querySelector(selector);
const isField = (element) => element.matches("input, textarea, select");

document.addEventListener("input", ({ target }) => {
  if (target.dataset.save) "live" in target.dataset ? saveSoon(target) : touch(target);
  showSum();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.save) save(target);
  if (target.dataset.upload) upload(target.files, target);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  // Read late: what is saved first changes which step "Annuler" is for.
  act(form.action, () => new FormData(form), form.dataset.go);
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

function upload(files, field = one("[data-upload]")) {
  if (!files.length || !field) return;
  const body = new FormData();
  for (const file of files) body.append("fichier", file);
  document.querySelectorAll("[data-upload]").forEach((each) => (each.value = ""));
  act(field.dataset.upload, () => body);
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
  if (!address || document.hidden || isUnsaved() || one("dialog[open]")) return;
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

function commentField(line, text = "") {
  const address = new URL(one("#code").dataset.commentUrl, location);
  address.searchParams.set("ligne", `${line.parentElement.dataset.place}:${line.dataset.line}`);
  const field = Object.assign(document.createElement("textarea"), { defaultValue: text, rows: 2 });
  Object.assign(field.dataset, { save: address, live: "", comment: "" });
  field.ariaLabel = `Commentaire de la ligne ${line.dataset.line}`;
  line.after(field);
  return field;
}

function offerLineComments(code) {
  for (const written of code.querySelectorAll(".listing .comment")) {
    commentField(written.previousElementSibling, written.textContent);
    written.remove();
  }
  code.addEventListener("click", ({ target, offsetX }) => {
    if (!target.dataset.line || offsetX > parseFloat(getComputedStyle(target).paddingLeft)) return;
    (target.nextElementSibling?.matches("textarea") ? target.nextElementSibling : commentField(target)).focus();
  });
}

// A reload would cancel the click that is taking the teacher elsewhere.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 5000);
});

async function followProgress(panel) {
  for (;;) {
    const { over, done, total } = await (await fetch(panel.dataset.url)).json();
    if (over && !isLeaving && !isUnsaved() && !one("dialog[open]")) return location.reload();
    if (over) await new Promise((resolve) => setTimeout(resolve, 300));
    if (total < 0) panel.querySelector("output").textContent = "Préparation de l'isolement, une seule fois (environ 30 s)…";
    if (total > 0) {
      Object.assign(panel.querySelector("progress"), { max: total, value: done });
      panel.querySelector("output").textContent = `${done} ${done > 1 ? "copies" : "copie"} sur ${total}`;
    }
  }
}

showSum();
one("[autofocus]")?.select();
document.querySelectorAll("textarea[data-editor]").forEach(makeEditor);
if (one("#code")) {
  offerLineComments(one("#code"));
  showTheLine(one("#code"));
}
if (one("#progress")) {
  followProgress(one("#progress")).catch(() => say("Le bureau ne répond plus. Relancez-le."));
}

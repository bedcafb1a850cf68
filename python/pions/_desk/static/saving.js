// Sends changes one at a time, in order. A change counts as unsaved until the desk has said otherwise.
const PAUSE_MS = 500;
const LOST = "Le bureau ne répond plus. Relancez-le : tout ce qui précède est enregistré.";

const status = document.getElementById("status");
const banner = document.getElementById("failure");
const typed = new Set();
const failed = new Map();
let version = document.body.dataset.version;
let queue = Promise.resolve();
let sending = 0;
let merges = 0;
let timer;

export const lastVersion = () => version;
export const isUnsaved = () => Boolean(typed.size || failed.size || sending);

export function say(text) {
  Object.assign(document.getElementById("said"), { textContent: text, hidden: !text });
}

export function touch(field) {
  typed.add(field);
  status.textContent = "";
}

export function saveSoon(field) {
  touch(field);
  clearTimeout(timer);
  timer = setTimeout(() => [...typed].forEach(save), PAUSE_MS);
}

export async function save(field) {
  typed.delete(field);
  const answer = await send(field.dataset.save, () => contentOf(field), ({ problem, theirs, stored, shown }) => {
    if (shown && !typed.has(field) && document.activeElement !== field) field.value = shown;
    if (theirs) return merge(field, theirs);
    if (typeof stored === "string") field.dataset.stored = stored;
    const isChoice = field.matches("select, [type=checkbox]");
    if (problem && isChoice) {
      // It goes back to what the file says, so there is nothing left to save.
      field.checked = field.defaultChecked;
      for (const option of field.options ?? []) option.selected = option.defaultSelected;
      return;
    }
    field.defaultChecked = field.checked;
    for (const option of field.options ?? []) option.defaultSelected = option.selected;
    problem ? failed.set(field, problem) : failed.delete(field);
    field.setAttribute("aria-invalid", Boolean(problem));
    // A share may stand on several rows.
    for (const twin of problem ? [] : document.querySelectorAll("input[data-save]")) {
      if (twin !== field && twin.dataset.save === field.dataset.save) twin.value = field.value;
    }
  });
  if (answer && "reload" in field.dataset && (await flush())) show(answer);
  else if (answer?.said) say(answer.said);
}

// Read only when its turn comes, since the save before it changes what the file holds.
function contentOf(field) {
  const body = new FormData();
  // Several fields may make up one setting.
  const together = field.closest("[data-together]")?.querySelectorAll("[data-save]") ?? [field];
  for (const each of together) body.append("valeur", each.type === "checkbox" && !each.checked ? "" : each.value);
  if ("comment" in field.dataset) body.set("avant", field.dataset.stored ?? field.defaultValue);
  return body;
}

function merge(field, theirs) {
  merges += 1;
  field.dataset.stored = theirs;
  field.value = [theirs, field.value].join(field.matches("textarea") ? "\n" : " ");
  say("Ce commentaire avait été modifié dans un autre onglet. Les deux textes sont gardés : relisez-le.");
  save(field);
}

// Resolves to whether everything is saved, with nothing to read again. What had failed is tried again.
export async function flush() {
  const mergesBefore = merges;
  new Set([...typed, ...failed.keys()]).forEach(save);
  while (sending) await queue;
  return !failed.size && merges === mergesBefore;
}

export async function act(address, body, destination) {
  if (!(await flush())) return;
  const answer = await send(address, body, () => {});
  if (answer?.question) {
    const reply = await ask(answer);
    const again = new URL(address, location);
    again.searchParams.set("reponse", reply);
    if (reply) await act(again, body, destination);
  } else if (answer?.report) {
    // Made by the desk, which has escaped every text in it.
    document.getElementById("trial").innerHTML = answer.report;
    document.getElementById("trial").scrollIntoView({ block: "nearest" });
  } else if (answer?.closed) {
    document.body.innerHTML = "<main><h1>Le bureau est fermé</h1><p>Tout est enregistré. Vous pouvez fermer cet onglet.</p></main>";
  } else if (answer) {
    show(answer, destination);
  }
}

// Resolves to the value of the button that is chosen, or to nothing.
function ask({ question, choices }) {
  const dialog = document.getElementById("question");
  const button = ([value, textContent]) => Object.assign(document.createElement("button"), { value, textContent });
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("form").replaceChildren(...[["", "Ne rien changer"], ...choices].map(button));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

function warn(text) {
  Object.assign(banner, { textContent: text, hidden: !text });
  document.dispatchEvent(new CustomEvent("problem", { detail: text }));
}

function offerToUndo(steps) {
  for (const [name, step] of Object.entries(steps)) {
    const form = document.getElementById(name);
    if (!form) continue;
    const [field, button] = form.elements;
    form.hidden = !step;
    [field.value, button.title] = step ? [step[0], `${button.textContent} ${step[1]}`] : ["", ""];
  }
}

function show(answer, destination) {
  sessionStorage.setItem("warning", answer.warning ?? "");
  sessionStorage.setItem("said", answer.said ?? "");
  if (answer.go || destination) location.assign(answer.go || destination);
  else location.reload();
}

function send(address, content, settle) {
  sending += 1;
  status.textContent = "Enregistrement…";
  queue = queue.then(async () => {
    const answer = await post(address, content());
    sending -= 1;
    settle(answer);
    const problem = answer.problem ?? [...failed.values()][0];
    warn(problem ? `Non enregistré. ${problem}` : "");
    status.textContent = problem || isUnsaved() || answer.question || answer.report ? "" : "✓ Enregistré";
    offerToUndo(answer.steps ?? {});
    version = answer.version ?? version;
    for (const [name, text] of Object.entries(answer.texts ?? {})) {
      document.querySelectorAll(`[data-text="${name}"]`).forEach((each) => (each.textContent = text));
    }
    return answer.problem ? null : answer;
  });
  return queue;
}

async function post(address, body) {
  const size = [...body.values()].reduce((total, each) => total + (each.size ?? 0), 0);
  const limit = Number(document.body.dataset.maxUpload);
  if (size > limit) return { problem: `Déposez au plus ${(limit / 1e6).toLocaleString("fr")} Mo à la fois.` };
  try {
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { problem: LOST };
  }
}

addEventListener("beforeunload", (event) => {
  if (isUnsaved()) {
    flush();
    event.preventDefault();
  }
});

say(sessionStorage.getItem("said") ?? "");
addEventListener("load", () => {
  if (sessionStorage.getItem("warning")) warn(`Non enregistré. ${sessionStorage.getItem("warning")}`);
  sessionStorage.removeItem("warning");
});
// It is meant for the page that follows the wait.
if (!document.getElementById("progress")) sessionStorage.removeItem("said");

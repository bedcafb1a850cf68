// The page around Python: whose work it is, where it is kept, and the three buttons.
const one = (selector) => document.querySelector(selector);
const subject = JSON.parse(one("#subject").textContent);
const steps = [...document.querySelectorAll(".step")];
const LARGEST_FILE = 500_000;
const [SHORT_RUN, LONG_RUN] = [1, 20];
const STATES = { right: "✓ juste", form: "forme à revoir", wrong: "✗ à revoir", todo: "à faire", held: "à vérifier" };

let pupil = "";
let texts = { ...subject.texts };
let file = Object.keys(texts)[0];
const editor = makeEditor(one("#editor"), (text) => {
  texts[file] = text;
  keep();
  steps.forEach((step) => step.classList.add("stale"));
});

function say(text) {
  one("#status").textContent = text;
}

// Work is kept under its pupil's name, so the next one at this computer starts afresh.

const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\d]+/u).filter(Boolean);
const keyOf = (name) => `pions ${subject.key} ${plain(name).sort().join(" ")}`;

// A site or a private window may refuse storage.
function stored(action) {
  try {
    return action();
  } catch {
    one("#unkept").hidden = false;
    return null;
  }
}

const keep = () => pupil && stored(() => localStorage.setItem(keyOf(pupil), JSON.stringify(texts)));

function load(saved) {
  texts = Object.fromEntries(Object.entries(subject.texts).map(([name, text]) => [name, saved?.[name] ?? text]));
  show(file);
}

function show(name) {
  file = name;
  editor.open(texts[name]);
  for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaPressed = tab.dataset.tab === name;
}

function welcome(name) {
  pupil = name;
  one("#pupil").textContent = name;
  stored(() => sessionStorage.setItem(keyOf(""), name));
  load(stored(() => JSON.parse(localStorage.getItem(keyOf(name)))));
}

one("#welcome").addEventListener("close", () => {
  const name = one("#name").value.trim();
  plain(name).length ? welcome(name) : one("#welcome").showModal();
});

one("#leave").onclick = () => {
  stored(() => sessionStorage.removeItem(keyOf("")));
  location.reload();
};

addEventListener("storage", ({ key, newValue }) => pupil && key === keyOf(pupil) && load(JSON.parse(newValue)));
addEventListener("beforeunload", (event) => !one("#unkept").hidden && event.preventDefault());

// A class's files are told apart by their names, and a program by its own.
one("#download").onclick = () => {
  const isAlone = Object.keys(texts).length === 1;
  const download = isAlone ? `${pupil.replace(/[<>:"/\\|?*]/g, " ")}.py` : file;
  const href = URL.createObjectURL(new Blob([texts[file]], { type: "text/x-python" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  say(`${download} est dans vos téléchargements.${isAlone ? " C'est le fichier à rendre." : " Faites de même dans chaque onglet."}`);
};

one("#open").onclick = () => one("#chooser").click();
one("#chooser").onchange = async ({ target }) => {
  const [chosen] = target.files;
  if (!chosen) return;
  const text = chosen.size > LARGEST_FILE ? "\0" : await chosen.text();
  target.value = "";
  if (/[\0\ufffd]/.test(text) || /\.ipynb$/i.test(chosen.name)) return say(`${chosen.name} n'est pas un fichier .py en UTF-8.`);
  if (chosen.name in texts) show(chosen.name);
  editor.replace(text);
  say(`${chosen.name} est ouvert. Pour revenir en arrière : Ctrl+Z dans le code.`);
};

for (const tab of document.querySelectorAll("[data-tab]")) tab.onclick = () => show(tab.dataset.tab);

for (const step of steps) {
  step.querySelector("summary").onclick = () => {
    if (step.open || !(step.dataset.file in texts)) return;
    if (step.dataset.file !== file) show(step.dataset.file);
    editor.reveal(new RegExp(`^(def|class) ${step.dataset.function}\\b`, "m"));
  };
}

// Python.

async function inflated(encoded) {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let rank = 0; rank < text.length; rank++) bytes[rank] = text.charCodeAt(rank);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

const allInflated = async (pairs) =>
  Object.fromEntries(await Promise.all(pairs.map(async ([name, encoded]) => [name, await inflated(encoded)])));
const partsOfPython = allInflated([...document.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each.textContent]));

let worker, ready, abandon;

function send(message) {
  return new Promise((resolve) => {
    abandon = () => resolve(null);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message ?? "" });
    worker.postMessage(message);
  });
}

async function startPython() {
  worker?.terminate();
  // From a data: address, a pupil's code shares nothing with the site that serves the page.
  worker = new Worker(`data:text/javascript,${encodeURIComponent(subject.worker)}`);
  return send({ parts: await partsOfPython, given: await allInflated(Object.entries(subject.given)) });
}

const tooOld = (error) => ({ failure: String(error) });

function setBusy(isBusy) {
  one("#run").disabled = one("#check").disabled = isBusy;
  one("#stop").disabled = !isBusy && one("#entry").hidden;
}

// Resolves to nothing if it was stopped, or failed.
async function ask(request, words) {
  setBusy(true);
  say(words);
  const started = await ready;
  const reply = started && !started.failure ? await send(request) : started;
  setBusy(false);
  say(reply ? "" : "C'est arrêté.");
  if (reply?.failure !== undefined) {
    say(`Python s'est arrêté (${reply.failure}). Votre code n'est pas perdu.`);
    ready = startPython().catch(tooOld);
    return null;
  }
  return reply;
}

one("#stop").onclick = () => {
  if (one("#run").disabled) {
    abandon?.();
    ready = startPython().catch(tooOld);
  }
  one("#entry").hidden = true;
  setBusy(false);
  say("C'est arrêté.");
};

let game;

// A first, short run shows what an endless loop has printed, while the long one goes on.
async function play(seconds = SHORT_RUN) {
  const reply = await ask({ action: "run", seconds, ...game }, "Exécution…");
  if (!reply) return;
  const goesOn = reply.wasCut && seconds === SHORT_RUN;
  if (goesOn) reply.ending = "Le programme tourne toujours. Une boucle est peut-être sans fin.";
  const piece = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const typed = game.typed.map((entry) => piece("kbd", `${entry}\n`));
  const screens = reply.screens.map((screen) => screen.replace(/\x1b\[[\d;]*\w/g, ""));
  const pieces = screens.flatMap((screen, rank) => (rank < screens.length - 1 ? [screen, typed[rank]] : [screen]));
  const end = reply.waits ? [] : [piece(reply.ending ? "strong" : "em", reply.ending || "Le programme est terminé.")];
  one("#screen").replaceChildren(...pieces, ...end);
  one("#entry").hidden = !reply.waits;
  setBusy(false);
  if (game.file === file) editor.mark(reply.lines);
  if (reply.waits) one("#entry").focus();
  one("#console").scrollTop = one("#console").scrollHeight;
  if (goesOn) play(LONG_RUN);
}

one("#run").onclick = () => {
  game = { file, texts: { ...texts }, typed: [], seed: Math.floor(Math.random() * 1e9) };
  one("#screen").replaceChildren();
  one("#entry").hidden = true;
  play();
};

one("#entry").onkeydown = ({ key, target, isComposing }) => {
  if (key !== "Enter" || isComposing || one("#run").disabled) return;
  game.typed.push(target.value);
  target.value = "";
  play();
};

one("#check").onclick = async () => {
  const checked = JSON.stringify(texts);
  const reply = await ask({ action: "check", texts }, "Vérification…");
  if (!reply) return;
  if (reply.problem) return say(reply.problem);
  const judged = steps.filter((step) => step.dataset.name in reply.steps);
  for (const step of judged) {
    const { verdict, state, report } = reply.steps[step.dataset.name];
    Object.assign(step.dataset, { verdict, state });
    step.classList.toggle("stale", checked !== JSON.stringify(texts));
    step.querySelector(".state").textContent = STATES[state];
    // Made by pions, which has escaped every text in it.
    step.querySelector(".report").innerHTML = state === "todo" ? "" : report;
  }
  const unfinished = judged.filter((step) => step.dataset.state !== "right");
  const next = unfinished.find((step) => step.open && step.dataset.state !== "todo") ?? unfinished[0];
  say(`Étapes justes : ${judged.length - unfinished.length} sur ${judged.length}.${next ? "" : " Téléchargez votre travail."}`);
  if (!next) return editor.mark([]);
  next.open = true;
  next.scrollIntoView({ block: "start" });
  editor.mark(next.dataset.file === file ? reply.steps[next.dataset.name].lines : []);
};

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  one(event.shiftKey ? "#check" : "#run").click();
}, true);

show(file);
const returning = stored(() => sessionStorage.getItem(keyOf("")));
returning ? welcome(returning) : one("#welcome").showModal();
ready = startPython().catch(tooOld);
ready.then((reply) => {
  document.body.dataset.python = reply?.failure ? "failed" : "ready";
  if (reply?.failure) say("Ce navigateur ne peut pas lancer Python. Essayez un Firefox ou un Chrome récent.");
  else if (!one("#run").disabled) say("Python est prêt.");
});

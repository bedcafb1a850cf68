// Shows the kernel's HTML and reports presses. The rules and the secret stay in the kernel.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PATIENCE_MS = 4000;
const NO_ANSWER = "Python ne répond pas : attendez la fin du calcul, ou relancez la cellule.";

// Updates in place: replacing the nodes would drop the focus, and any click under way.
function morph(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, rank) => {
    const old = shown.childNodes[rank];
    if (!old) {
      shown.append(child);
    } else if (old.nodeName !== child.nodeName || old.nodeType !== Node.ELEMENT_NODE) {
      if (!old.isEqualNode(child)) old.replaceWith(child);
    } else {
      copyAttributes(old, child);
      morph(old, child);
    }
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function moveFocus(root, from, [down, right]) {
  const [row, column] = from?.dataset.place?.split(",").map(Number) ?? [];
  const neighbour = row === undefined ? "" : `="${row + down},${column + right}"`;
  root.querySelector(`[data-place${neighbour}]`)?.focus();
}

function createRoot(name) {
  const root = document.createElement("div");
  root.className = "pions-board tex2jax_ignore mathjax_ignore";
  root.lang = "fr";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.innerHTML = "<div></div><style></style>";
  root.lastChild.textContent = `.pions-still[data-board="${name}"] { display: none }`;
  return root;
}

// The notebook keeps Escape, Shift+Enter, Ctrl+S and the like. The board takes the plain keys.
function isForBoard({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return false;
  return key !== "Tab" && key !== "Escape";
}

function leave(root) {
  document.activeElement.blur();
  root.closest(".jp-Cell, .cell")?.focus({ preventScroll: true });
}

function render({ model, el }) {
  const root = createRoot(model.get("_name"));
  const content = root.firstChild;
  const status = () => content.querySelector(".pions-status");
  let timer = null;
  let lastClicked = null;

  function draw() {
    const view = model.get("_view");
    const hadFocus = root.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = view.html;
    morph(content, template.content);
    root.setAttribute("aria-label", view.label);
    root.classList.toggle("pions-over", view.over);
    if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    if (hadFocus && view.over) status().scrollIntoView({ block: "nearest" });
  }

  // Without this attribute, JupyterLab takes "b" for "insert a cell below". With it, it ignores
  // every key: so it is set for each key in turn, before JupyterLab sees that key.
  function shareKey(event) {
    root.toggleAttribute("data-lm-suppress-shortcuts", isForBoard(event));
  }

  function send(action) {
    timer ??= setTimeout(() => (status().textContent = NO_ANSWER), PATIENCE_MS);
    model.send(action);
  }

  function answered() {
    clearTimeout(timer);
    timer = null;
    status().textContent = model.get("_view").status;
  }

  root.addEventListener("click", (event) => {
    const pressed = event.target.closest("[data-action]");
    if (!pressed) return;
    send(pressed.dataset.action);
    // After a click of the mouse, Enter belongs to the board and not to that button.
    if (event.detail > 0) {
      lastClicked = pressed;
      root.focus({ preventScroll: true });
    }
  });

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") leave(root);
    if (!isForBoard(event)) return;
    event.stopPropagation();
    const onBoard = event.target === root;
    const ownAction = event.key === "Enter" && event.target.dataset.enter;
    if (!onBoard && !ownAction && (event.key === "Enter" || event.key === " ")) return;
    const action = ownAction || model.get("_view").keys[event.key.toLowerCase()];
    if (action) {
      send(action);
    } else if (event.key in ARROWS) {
      moveFocus(root, onBoard ? lastClicked : event.target, ARROWS[event.key]);
    } else {
      return;
    }
    event.preventDefault();
  });

  window.addEventListener("keydown", shareKey, true);
  model.on("change:_view", draw);
  model.on("msg:custom", answered);
  draw();
  el.append(root);
  return () => {
    clearTimeout(timer);
    window.removeEventListener("keydown", shareKey, true);
    model.off("change:_view", draw);
    model.off("msg:custom", answered);
  };
}

export default { render };

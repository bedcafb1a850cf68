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

function createRoot() {
  const root = document.createElement("div");
  root.className = "pions-board tex2jax_ignore mathjax_ignore";
  root.lang = "fr";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  // Without this, JupyterLab takes "b" for "insert a cell below".
  root.dataset.lmSuppressShortcuts = "true";
  root.innerHTML = '<div></div><p class="pions-status" role="status"></p>';
  return root;
}

function render({ model, el }) {
  const root = createRoot();
  const [content, status] = root.children;
  let timer = null;
  let lastClicked = null;

  function draw() {
    const view = model.get("_view");
    const hadFocus = root.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = view.html;
    morph(content, template.content);
    root.setAttribute("aria-label", view.label);
    status.textContent = view.status;
    if (hadFocus && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
  }

  function send(action) {
    timer ??= setTimeout(() => (status.textContent = NO_ANSWER), PATIENCE_MS);
    model.send(action);
  }

  function answered() {
    clearTimeout(timer);
    timer = null;
    status.textContent = model.get("_view").status;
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
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    const onBoard = event.target === root;
    if (!onBoard && (event.key === "Enter" || event.key === " ")) return;
    const action = model.get("_view").keys[event.key.toLowerCase()];
    if (action) {
      send(action);
    } else if (event.key in ARROWS) {
      moveFocus(root, onBoard ? lastClicked : event.target, ARROWS[event.key]);
    } else {
      return;
    }
    event.preventDefault();
  });

  model.on("change:_view", draw);
  model.on("msg:custom", answered);
  draw();
  el.append(root);
  return () => {
    clearTimeout(timer);
    model.off("change:_view", draw);
    model.off("msg:custom", answered);
  };
}

export default { render };

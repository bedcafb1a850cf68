// Makes a Python editor of a textarea: colours, line numbers, indentation, the line of an error.
// Typing, selecting and undoing stay the browser's own.
const INDENT = "    ";
const KEYWORDS = `and as assert break class continue def del elif else except False finally for from global
  if import in is lambda None nonlocal not or pass raise return True try while with yield`.split(/\s+/);
const TOKENS = new RegExp(
  [
    /(?<remark>#.*)/.source,
    /(?<text>(?<long>"""|''')(?:\\[^]|[^\\])*?(?:\k<long>|$)|(?<short>["'])(?:\\.|[^\\\n])*?\k<short>)/.source,
    `(?<keyword>\\b(?:${KEYWORDS.join("|")})\\b)`,
    /(?<defined>(?<=\b(?:def|class) )\w+)/.source,
    /(?<figure>\b\d[\d._]*)/.source,
  ].join("|"),
  "g",
);

const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

function* coloured(text) {
  let end = 0;
  for (const token of text.matchAll(TOKENS)) {
    yield text.slice(end, token.index);
    yield element("span", Object.keys(token.groups).find((kind) => token.groups[kind]), token[0]);
    end = token.index + token[0].length;
  }
  yield `${text.slice(end)}\n`;
}

// Unlike setting `value`, this keeps Ctrl+Z working.
function type(field, text, start = field.selectionStart, end = field.selectionEnd) {
  field.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function shift(field, isBack) {
  const { value, selectionStart, selectionEnd } = field;
  if (selectionStart === selectionEnd && !isBack) return type(field, INDENT);
  const start = selectionStart && value.lastIndexOf("\n", selectionStart - 1) + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
  const lines = value.slice(start, end).replace(isBack ? /^ {1,4}/gm : /^/gm, isBack ? "" : INDENT);
  if (end > start) type(field, lines, start, end);
  if (selectionStart !== selectionEnd) field.setSelectionRange(start, start + lines.length);
}

export function makeEditor(field) {
  const [numbers, copy, frame] = [element("pre", "numbers"), element("pre", "coloured"), element("div", "editor")];
  numbers.ariaHidden = copy.ariaHidden = "true";
  Object.assign(field, { spellcheck: false, wrap: "off", autocapitalize: "off" });
  field.replaceWith(frame);
  frame.append(numbers, copy, field);

  function draw(faulty) {
    copy.replaceChildren(...coloured(field.value));
    const ranks = field.value.split("\n").map((_, rank) => rank + 1);
    numbers.replaceChildren(...ranks.flatMap((rank) => [rank === faulty ? element("mark", "", rank) : rank, "\n"]));
    numbers.querySelector("mark")?.scrollIntoView({ block: "center" });
  }

  // After Escape, Tab leaves the editor.
  let isLeaving = false;
  field.addEventListener("keydown", (event) => {
    const line = field.value.slice(0, field.selectionStart).split("\n").pop();
    if (event.key === "Tab" && !isLeaving) {
      shift(field, event.shiftKey);
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      field.form?.requestSubmit();
    } else if (event.key === "Enter") {
      type(field, `\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else if (event.key === "Backspace" && field.selectionStart === field.selectionEnd && /^( {4})+$/.test(line)) {
      type(field, "", field.selectionStart - INDENT.length);
    } else {
      isLeaving = event.key === "Escape" || (isLeaving && event.key === "Shift");
      return;
    }
    event.preventDefault();
  });
  field.addEventListener("input", () => draw());
  frame.addEventListener("click", () => field.focus());
  document.addEventListener("problem", ({ detail }) => {
    if (field.dataset.editor) draw(Number(detail.split(`${field.dataset.editor}, ligne `)[1]?.match(/^\d+/)));
  });
  draw();
}

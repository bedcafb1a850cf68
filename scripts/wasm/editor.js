// CodeMirror, as the students' page uses it. The wheel's build bundles it into one script.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { minimalSetup } from "codemirror";

const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = new Compartment();
const colours = () => (dark.matches ? oneDark : []);

const marking = StateEffect.define();
const toReview = Decoration.line({ class: "to-review" });
const marks = StateField.define({
  create: () => Decoration.none,
  update(before, { effects, changes, newDoc }) {
    const lines = effects.find((each) => each.is(marking))?.value.filter((line) => line > 0 && line <= newDoc.lines);
    return lines ? Decoration.set(lines.map((line) => toReview.range(newDoc.line(line).from)), true) : before.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

globalThis.makeEditor = (parent, onChange) => {
  const view = new EditorView({ parent });
  const extensions = [
    [minimalSetup, lineNumbers(), bracketMatching(), indentOnInput(), python(), marks],
    [indentUnit.of("    "), keymap.of([indentWithTab])],
    EditorView.contentAttributes.of({ "aria-label": "Votre code" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  dark.addEventListener("change", () => view.dispatch({ effects: theme.reconfigure(colours()) }));
  const scrolling = (at, y) => EditorView.scrollIntoView(at, { y, yMargin: 60 });
  return {
    open: (doc) => view.setState(EditorState.create({ doc, extensions: [extensions, theme.of(colours())] })),
    // Unlike `open`, it can be undone.
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    mark(lines) {
      const first = lines.filter((line) => line > 0 && line <= view.state.doc.lines).slice(0, 1);
      view.dispatch({ effects: [marking.of(lines), ...first.map((line) => scrolling(view.state.doc.line(line).from, "nearest"))] });
    },
    reveal(pattern) {
      const at = view.state.doc.toString().search(pattern);
      if (at >= 0) view.dispatch({ effects: scrolling(at, "start") });
    },
  };
};

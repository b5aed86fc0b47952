// The code editor, with a tab and a history of its own for each file.
import { completeAnyWord } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

/** @typedef {import("../player/runtime.js").GameError} GameError */

const LUA = StreamLanguage.define(lua);
const GLSL = StreamLanguage.define(shader);

export class Editor {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #path = "";
  /** @type {GameError | null} */
  #error = null;
  #view;
  #tabs;
  #onEdit;

  /**
   * @param {HTMLElement} parent
   * @param {HTMLElement} tabs
   * @param {(path: string, text: string) => void} onEdit
   */
  constructor(parent, tabs, onEdit) {
    this.#view = new EditorView({ parent, extensions: oneDark });
    this.#tabs = tabs;
    this.#onEdit = onEdit;
  }

  /**
   * @param {string} path
   * @param {string} doc
   * @returns {EditorState}
   */
  #createState(path, doc) {
    const extensions = [
      basicSetup,
      // Saving is a habit, and would open the browser's dialog for saving the page.
      keymap.of([indentWithTab, { key: "Mod-s", run: () => true }]),
      path.endsWith(".lua") ? LUA : GLSL,
      EditorState.languageData.of(() => [{ autocomplete: completeAnyWord }]),
      EditorView.lineWrapping,
      lintGutter(),
      oneDark,
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => update.docChanged && this.#onEdit(path, update.state.doc.toString())),
    ];
    return EditorState.create({ doc, extensions });
  }

  /**
   * @param {Map<string, string>} sources
   * @returns {void}
   */
  load(sources) {
    const paths = ["main.lua", ...[...sources.keys()].filter((path) => path !== "main.lua").sort()];
    this.#states = new Map(paths.map((path) => [path, this.#createState(path, sources.get(path) ?? "")]));
    const buttons = paths.map((path) =>
      Object.assign(document.createElement("button"), { textContent: path, onclick: () => this.open(path) }),
    );
    this.#tabs.replaceChildren(...buttons);
    this.#path = "";
    this.open("main.lua");
  }

  /**
   * @param {string} path
   * @returns {void}
   */
  open(path) {
    const state = this.#states.get(path);
    if (!state || path === this.#path) return;
    if (this.#path) this.#states.set(this.#path, this.#view.state);
    this.#path = path;
    this.#view.setState(state);
    this.#view.dispatch({ scrollIntoView: true });
    for (const tab of this.#tabs.children) tab.ariaCurrent = String(tab.textContent === path);
    this.mark(this.#error);
  }

  /**
   * For a change that was made elsewhere. It can be undone like any other.
   * @param {string} path
   * @param {string} text
   * @returns {void}
   */
  replace(path, text) {
    const state = path === this.#path ? this.#view.state : this.#states.get(path);
    if (!state) return;
    const change = state.update({ changes: { from: 0, to: state.doc.length, insert: text } });
    if (path === this.#path) this.#view.dispatch(change);
    else this.#states.set(path, change.state);
  }

  /** @returns {import("@codemirror/state").Line | null} */
  #lineOfError() {
    const { doc } = this.#view.state;
    const error = this.#error;
    return error?.file === this.#path && error.line > 0 ? doc.line(Math.min(error.line, doc.lines)) : null;
  }

  /**
   * @param {GameError | null} error
   * @returns {void}
   */
  mark(error) {
    this.#error = error;
    const line = this.#lineOfError();
    /** @type {import("@codemirror/lint").Diagnostic[]} */
    const marks = line && error ? [{ from: line.from, to: line.to, severity: "error", message: error.message }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @returns {void} */
  goToError() {
    this.open(this.#error?.file ?? "");
    const line = this.#lineOfError();
    if (line) this.#view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
    this.#view.focus();
  }
}

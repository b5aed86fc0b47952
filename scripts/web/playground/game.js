// One run of a project or of a recording, in its frame.

/** @typedef {import("../player/runtime.js").Listener} Listener */
/** @typedef {import("../player/runtime.js").Runtime} Runtime */
/** @typedef {import("./projects.js").Project} Project */

const PROJECT = "/project";
// Recordings are saved in the current folder. It is outside the project, so a script cannot start a download.
const RECORDINGS = "/recordings";
// Longer than on a desktop, so that a slow phone can load the largest examples.
const TIMEOUT = "--timeout=5";

export class Game {
  #frame = Object.assign(document.createElement("iframe"), { src: "frame.html", title: "Game" });
  /** @type {Runtime | null} */
  #runtime = null;
  /** @type {Map<string, string>} What was last written to each source, or read from it. */
  #sources = new Map();

  /**
   * @param {HTMLElement} parent
   * @param {Promise<WebAssembly.Module>} compiled
   * @param {Listener} listener
   * @param {Project | Uint8Array} content A project, or the bytes of a recording.
   * @returns {Promise<void>}
   */
  async start(parent, compiled, listener, content) {
    await new Promise((resolve) => parent.appendChild(this.#frame).addEventListener("load", resolve));
    const module = await compiled;
    if (!this.#frame.isConnected) return;
    const frame = /** @type {Window & import("./frame.js").GameFrame} */ (this.#frame.contentWindow);
    const runtime = await frame.createGame(module, listener);
    if (!this.#frame.isConnected) return;
    this.#runtime = runtime;
    runtime.program.FS.mkdirTree(RECORDINGS);
    runtime.program.FS.chdir(RECORDINGS);
    if (content instanceof Uint8Array) {
      runtime.write("/recording", content);
      runtime.run(["replay", "/recording", TIMEOUT]);
      return;
    }
    for (const [path, bytes] of content.assets) runtime.write(`${PROJECT}/${path}`, bytes);
    this.save(content.sources);
    runtime.run(["run", PROJECT, TIMEOUT]);
  }

  /** @returns {void} */
  stop() {
    this.#runtime = null;
    this.#frame.remove();
  }

  /** @returns {void} */
  fillScreen() {
    this.#frame.contentWindow?.focus();
    this.#frame.requestFullscreen().catch(() => {}); // A refusal leaves the game where it is.
  }

  /** @returns {import("../player/runtime.js").Program | undefined} */
  get program() {
    return this.#runtime?.program;
  }

  /**
   * Writes the sources that have changed. Perigee reloads them as it does on a desktop.
   * @param {Map<string, string>} sources
   * @returns {void}
   */
  save(sources) {
    if (!this.#runtime) return;
    for (const [path, text] of sources) {
      if (this.#sources.get(path) !== text) this.#runtime.write(`${PROJECT}/${path}`, text);
      this.#sources.set(path, text);
    }
  }

  /**
   * Finds the sources that Perigee itself has changed, as its scene editor does.
   * @returns {[path: string, text: string][]}
   */
  takeChangedSources() {
    const files = this.program?.FS;
    if (!files) return [];
    /** @type {[string, string][]} */
    const changed = [];
    for (const [path, known] of this.#sources) {
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(files.readFile(`${PROJECT}/${path}`));
      if (text !== known) changed.push([path, text]);
      this.#sources.set(path, text);
    }
    return changed;
  }

  /** @returns {File[]} */
  takeRecordings() {
    const files = this.program?.FS;
    if (!files) return [];
    const names = files.readdir(RECORDINGS).filter((name) => name.endsWith(".rec"));
    return names.map((name) => {
      const recording = new File([files.readFile(`${RECORDINGS}/${name}`)], name);
      files.unlink(`${RECORDINGS}/${name}`);
      return recording;
    });
  }
}

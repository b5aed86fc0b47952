// Starts perigee.wasm on a canvas, and does for it what only a page can. runtime/os/web/browser.c is the other side.
import { createXzDecompressor } from "./xz.js";

/** @typedef {{ file: string, line: number, message: string, traceback: string }} GameError */
/** @typedef {{ now: number, first: number, last: number, tickSeconds: number, isPaused: boolean }} Timeline */

/**
 * @typedef {object} Listener
 * @property {(line: string, isError: boolean) => void} onOutput
 * @property {(error: GameError | null) => void} onError It gets null when the error has been fixed.
 * @property {(problem: string | null) => void} onEnd It gets null if the game has quit by itself.
 * @property {(timeline: Timeline) => void} [onTimeline]
 * @property {(path: string) => void} [onSave] A packed game has written that file in its folder of saves.
 */

/**
 * The part of Emscripten's file system that is used. It is in memory, and has nothing of the player's.
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 * @property {(path: string) => void} unlink
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, content: string | Uint8Array) => void} writeFile
 */

/**
 * @typedef {object} Program
 * @property {FileSystem} FS
 * @property {Record<string, string>} ENV
 * @property {(args: string[]) => number | undefined} callMain It has no result while the game goes on in a window.
 * @property {{ audioContext?: AudioContext }} [SDL2]
 * @property {() => void} _page_toggle_pause
 * @property {(tick: number) => void} _page_seek
 * @property {() => void} _page_save_recording
 */

/**
 * @typedef {object} Runtime
 * @property {Program} program
 * @property {(path: string, content: string | Uint8Array) => void} write It makes the folders that are missing.
 * @property {(args: string[]) => number | undefined} run Takes perigee's command line, and can be called once.
 */

export const DATA_FOLDER = "/data";

// Browsers allow sound and full screen only during one of these.
const GESTURES = ["pointerup", "keydown"];

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress It gets the size of each piece as it arrives.
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
export async function download(url, onProgress) {
  // The host is asked whether its file has changed, so that a new version of a game is not mixed with an old one.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${url} could not be downloaded (status ${response.status})`);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(piece, controller) {
      onProgress(piece.length);
      controller.enqueue(piece);
    },
  });
  return response.body.pipeThrough(counter);
}

/**
 * Each part of the runtime is decompressed and compiled while the next is being downloaded.
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compileRuntime(onProgress) {
  const [compressed, decompressor] = await Promise.all([
    download("perigee.wasm.xz", onProgress),
    download("unxz.wasm", () => {}).then((stream) => createXzDecompressor(new Response(stream))),
    // This brings the browser's cache up to date, where `import` finds it later.
    download("perigee.js", () => {}).then((stream) => new Response(stream).blob()),
  ]);
  const headers = { "Content-Type": "application/wasm" };
  const response = new Response(compressed.pipeThrough(decompressor), { headers });
  return WebAssembly.compileStreaming(response).catch((cause) => {
    const isRefused = cause instanceof WebAssembly.CompileError;
    throw new Error(isRefused ? `this browser is too old (${cause.message})` : "the runtime's download is damaged");
  });
}

/**
 * @param {boolean} wanted
 * @returns {void}
 */
export function setFullscreen(wanted) {
  if (!document.fullscreenEnabled || wanted === Boolean(document.fullscreenElement)) return;
  // A refusal leaves the game in its window, which is all that could be done about it.
  (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/**
 * @param {Uint8Array<ArrayBuffer>} pixels
 * @param {number} width
 * @param {number} height
 * @returns {void}
 */
function setIcon(pixels, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  document.querySelector("link[rel=icon]")?.setAttribute("href", canvas.toDataURL());
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {void}
 */
function prepareCanvas(canvas) {
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // SDL cancels the click that would give the keys to a game in a frame.
  canvas.addEventListener("pointerdown", () => window.focus());
  // A browser refuses to capture the mouse for a moment after Escape. SDL asks again at the next click.
  const capture = canvas.requestPointerLock?.bind(canvas);
  canvas.requestPointerLock = () => Promise.resolve(capture?.()).catch(() => {});
}

/**
 * SDL cancels every key. The game still gets these, but so does the browser: its own shortcuts for reloading, the
 * address bar, zooming and its tools, and a Tab after Escape, which moves the focus out of the game.
 * @returns {void}
 */
function shareKeysWithBrowser() {
  let followsEscape = false;
  /** @type {(event: KeyboardEvent) => void} */
  const share = (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && /^[rlRIJ0=+-]$/.test(event.key);
    if (isShortcut || (followsEscape && event.key === "Tab")) event.preventDefault = () => {};
    if (event.key !== "Shift") followsEscape = event.key === "Escape";
  };
  window.addEventListener("keydown", share, { capture: true });
}

/**
 * @param {WebAssembly.Module} compiled
 * @param {HTMLCanvasElement} canvas Its id must be "canvas", which is where SDL looks.
 * @param {Listener} listener
 * @returns {Promise<Runtime>}
 */
export async function createRuntime(compiled, canvas, listener) {
  let lastReport = "";
  let awaitsFullscreen = false;
  let hasEnded = false;

  /** @type {(problem: string | null) => void} */
  const end = (problem) => {
    if (hasEnded) return;
    hasEnded = true;
    updateSound();
    document.exitPointerLock?.();
    listener.onEnd(problem);
  };

  /** @type {(status: number) => void} */
  const exit = (status) => end(status === 0 ? null : lastReport || `the game ended with status ${status}`);

  /** @type {() => void} */
  const updateSound = () => {
    const context = program.SDL2?.audioContext;
    (document.hidden || hasEnded ? context?.suspend() : context?.resume())?.catch(() => {});
  };

  const host = {
    onEnd: exit,
    /** @type {(path: string) => void} */
    onSave: (path) => listener.onSave?.(path),
    /** @type {(file: string, line: number, message: string, traceback: string) => void} */
    onError: (file, line, message, traceback) =>
      listener.onError(file || message ? { file, line, message, traceback } : null),
    /** @type {(now: number, first: number, last: number, tickSeconds: number, isPaused: boolean) => void} */
    onTimeline: (now, first, last, tickSeconds, isPaused) =>
      listener.onTimeline?.({ now, first, last, tickSeconds, isPaused }),
    /** @type {(wanted: boolean) => void} */
    setFullscreen(wanted) {
      awaitsFullscreen = wanted && !navigator.userActivation.isActive;
      if (!awaitsFullscreen) setFullscreen(wanted);
    },
    setIcon,
    allowsSound: () => navigator.userActivation.hasBeenActive || program.SDL2?.audioContext?.state === "running",
  };

  const { default: instantiate } = await import(new URL("perigee.js", document.baseURI).href);
  /** @type {Program} */
  const program = await new Promise((resolve, reject) => {
    instantiate({
      canvas,
      host,
      thisProgram: "perigee",
      stdin: () => null,
      /** @type {(line: string) => void} */
      print: (line) => listener.onOutput(line, false),
      /** @type {(line: string) => void} */
      printErr(line) {
        if (line.startsWith("perigee: ")) lastReport = line.slice("perigee: ".length);
        listener.onOutput(line, true);
      },
      /** @type {((program: Program) => void)[]} */
      preRun: [({ ENV }) => (ENV.XDG_DATA_HOME = DATA_FOLDER)],
      /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject),
    }).then(resolve, reject);
  });

  prepareCanvas(canvas);
  shareKeysWithBrowser();
  canvas.addEventListener("webglcontextlost", () => end("the browser has taken away the game's graphics"));
  window.addEventListener("error", (event) => end(`Perigee has crashed: ${event.message}`));
  document.addEventListener("visibilitychange", updateSound);
  for (const type of GESTURES) {
    window.addEventListener(type, () => {
      updateSound();
      if (!awaitsFullscreen || !navigator.userActivation.isActive) return;
      awaitsFullscreen = false;
      setFullscreen(true);
    });
  }

  return {
    program,
    write(path, content) {
      program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
      program.FS.writeFile(path, content);
    },
    run(args) {
      const status = program.callMain(args);
      if (status !== undefined) exit(status);
      return status;
    },
  };
}

/**
 * @param {GameError} error
 * @returns {string}
 */
export function describeError({ file, line, message }) {
  const text = message.replace(/ \(see --\w+\)$/, ""); // A page has no command line.
  return file ? `${file}${line > 0 ? `:${line}` : ""}: ${text}` : text;
}

/**
 * @param {unknown} thrown
 * @returns {string}
 */
export function describeFailure(thrown) {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

// The page of a packed game: it downloads the game, plays it, and shows why it has stopped.
import {
  compileRuntime,
  createRuntime,
  DATA_FOLDER,
  describeError,
  describeFailure,
  download,
  element,
  setFullscreen,
} from "./runtime.js";
import { openSaves } from "./saves.js";

const STAMP_SIZE = 32;

const panel = element("panel", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const again = element("again", HTMLButtonElement);
const fullscreen = element("fullscreen", HTMLButtonElement);

/**
 * @param {string} message
 * @param {string} [details]
 * @returns {void}
 */
function showStop(message, details = "") {
  element("message", HTMLElement).textContent = message;
  Object.assign(element("details", HTMLElement), { textContent: details, hidden: !details });
  progress.hidden = true;
  panel.hidden = again.hidden = false;
  document.exitPointerLock?.();
}

/**
 * @param {unknown} cause
 * @returns {void}
 */
function warnOfLostSave(cause) {
  const textContent = `This browser did not keep the saved game: ${describeFailure(cause)}`;
  Object.assign(element("warning", HTMLElement), { textContent, hidden: false });
}

/**
 * @param {Uint8Array} pack
 * @returns {string}
 */
function nameOf(pack) {
  return new TextDecoder().decode(pack.subarray(STAMP_SIZE, Math.max(pack.indexOf(0, STAMP_SIZE), 0)));
}

/** @returns {Promise<void>} */
async function play() {
  /** @type {(bytes: number) => void} */
  const advance = (bytes) => void (progress.value += bytes);
  const [compiled, pack] = await Promise.all([
    compileRuntime(advance),
    download("game.pack", advance).then(async (stream) => new Uint8Array(await new Response(stream).arrayBuffer())),
  ]);
  const saves = await openSaves(nameOf(pack), warnOfLostSave);
  const saveFolder = `${DATA_FOLDER}/perigee/${nameOf(pack)}`;

  const runtime = await createRuntime(compiled, element("canvas", HTMLCanvasElement), {
    onOutput: (line, isError) => (isError ? console.warn("%s", line) : console.log("%s", line)),
    onError(error) {
      if (error) showStop("The game has stopped. Please show this to its author.", describeError(error));
    },
    onEnd: (problem) => (problem ? showStop("The game cannot go on.", problem) : showStop("The game has ended.")),
    onSave: (path) => saves.keep(path, () => runtime.program.FS.readFile(`${saveFolder}/${path}`)),
  });
  for (const [path, content] of saves.files) runtime.write(`${saveFolder}/${path}`, content);
  runtime.write("/game.pack", pack);
  panel.hidden = true;
  fullscreen.hidden = !document.fullscreenEnabled;
  runtime.run([]);
}

again.addEventListener("click", () => location.reload());
fullscreen.addEventListener("click", () => {
  setFullscreen(!document.fullscreenElement);
  fullscreen.blur();
});
// SDL cancels every key, which would keep an error's text from being copied.
for (const type of ["keydown", "keyup", "keypress"]) {
  window.addEventListener(type, (event) => panel.hidden || event.stopImmediatePropagation());
}
play().catch((thrown) => showStop("The game could not start.", describeFailure(thrown)));

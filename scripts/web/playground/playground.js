// Connects the playground's editor, its game and its address.
import { compileRuntime, describeError, describeFailure, element } from "../player/runtime.js";
import { noteUnsaved, saveToAddress } from "./address.js";
import { Editor } from "./editor.js";
import { Game } from "./game.js";
import { clearOutput, pause, progress, showOutput, showStatus, showTimeline, timeline } from "./panels.js";
import { listExamples, loadProject } from "./projects.js";

/** @typedef {import("./projects.js").Project} Project */

// How long typing must pause before the code is applied, and how often the game's files are looked at.
const TYPING_PAUSE_MS = 400;
const POLL_MS = 300;

const chooser = element("examples", HTMLSelectElement);
const share = element("share", HTMLButtonElement);
const errorBar = element("error", HTMLButtonElement);
const menu = element("menu", HTMLDetailsElement);
const recordingFile = element("recording-file", HTMLInputElement);

// build_playground.js puts the size of the runtime in the page.
let downloaded = 0;
const compiled = compileRuntime((bytes) => (progress.value = downloaded += bytes));
const examples = listExamples();
const codePane = element("code", HTMLElement);
const editor = new Editor(element("editor", HTMLElement), element("files", HTMLElement), noteEdit);

/** @type {Project | null} */
let project = null;
let game = new Game();
/** Whether the game is the project's and has not ended, so that an edit can be applied to it. */
let isLive = false;
let typingTimer = 0;
/** Counts the addresses that have been opened, so that a slow download cannot replace a later one. */
let openings = 0;

/**
 * @param {import("../player/runtime.js").GameError | null} error
 * @returns {void}
 */
function showError(error) {
  errorBar.hidden = !error;
  errorBar.textContent = error && describeError(error);
  editor.mark(error);
}

/**
 * @param {unknown} thrown
 * @returns {void}
 */
function showFailure(thrown) {
  isLive = false;
  showStatus(`This cannot be played: ${describeFailure(thrown)}.${project ? "" : " Choose an example to go on."}`);
}

/**
 * @param {Project | Uint8Array} content
 * @returns {Promise<void>}
 */
async function play(content) {
  game.stop();
  const started = (game = new Game());
  let hasEnded = false;
  isLive = content === project;
  clearOutput();
  showError(null);
  showStatus("Loading", true);
  /** @type {import("../player/runtime.js").Listener} */
  const listener = {
    onOutput: showOutput,
    onError: showError,
    onTimeline: showTimeline,
    onEnd(problem) {
      hasEnded = true;
      isLive = false;
      showStatus(problem ? `The game cannot go on: ${problem}.` : "The game has ended.");
    },
  };
  try {
    await started.start(element("screen", HTMLElement), compiled, listener, content);
    if (started === game && !hasEnded) showStatus(null);
  } catch (thrown) {
    if (started === game) showFailure(thrown);
  }
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {void}
 */
function noteEdit(path, text) {
  project?.sources.set(path, text);
  noteUnsaved(project);
  chooser.value = ""; // Choosing the example then gives it as it was.
  clearTimeout(typingTimer);
  typingTimer = setTimeout(applyEdits, TYPING_PAUSE_MS);
}

/** @returns {void} */
function restart() {
  clearTimeout(typingTimer);
  if (project) play(project);
}

/** @returns {void} */
function applyEdits() {
  if (!project || !isLive) return restart();
  game.save(project.sources);
  if (timeline.valueAsNumber < Number(timeline.max))
    showOutput("You have rewound. Press Play to go on with this edit.");
}

/** @returns {Promise<void>} */
async function openAddress() {
  const fragment = location.hash.slice(1);
  const opening = ++openings;
  clearTimeout(typingTimer);
  noteUnsaved(null);
  project = null;
  codePane.inert = true;
  game.stop();
  showStatus("Loading", true);
  try {
    const loaded = await loadProject(await examples, fragment);
    if (opening !== openings) return;
    project = loaded;
    chooser.value = fragment.startsWith("code=") ? "" : project.example;
    codePane.inert = false;
    editor.load(project.sources);
    restart();
  } catch (thrown) {
    if (opening !== openings) return;
    chooser.value = "";
    showFailure(thrown);
  }
}

/** @returns {void} */
function collectFiles() {
  for (const [path, text] of game.takeChangedSources()) {
    editor.replace(path, text);
    noteEdit(path, text);
  }
  for (const recording of game.takeRecordings()) {
    const href = URL.createObjectURL(recording);
    Object.assign(document.createElement("a"), { href, download: recording.name }).click();
  }
}

/** @returns {Promise<void>} */
async function copyLink() {
  noteUnsaved(project);
  await saveToAddress();
  await navigator.clipboard.writeText(location.href);
  share.textContent = "Copied";
  setTimeout(() => (share.textContent = "Copy link"), 2000);
}

/** @returns {Promise<void>} */
async function replayChosenFile() {
  const file = recordingFile.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  recordingFile.value = ""; // The same file can then be chosen again.
  await play(bytes);
}

/** @returns {Promise<void>} */
async function chooseExample() {
  const name = chooser.value;
  await saveToAddress().catch(() => {});
  history.pushState(null, "", `#example=${name}`);
  await openAddress();
}

chooser.onchange = chooseExample;
share.onclick = () => copyLink().catch((thrown) => showOutput(`The link was not copied: ${describeFailure(thrown)}`));
errorBar.onclick = () => editor.goToError();
pause.onclick = () => game.program?._page_toggle_pause();
timeline.oninput = () => game.program?._page_seek(timeline.valueAsNumber);
element("fullscreen", HTMLElement).onclick = () => game.fillScreen();
element("fullscreen", HTMLElement).hidden = !document.fullscreenEnabled;
element("restart", HTMLElement).onclick = restart;
element("save-recording", HTMLElement).onclick = () => game.program?._page_save_recording();
element("open-recording", HTMLElement).onclick = () => recordingFile.click();
recordingFile.onchange = () => replayChosenFile().catch(showFailure);
document.addEventListener("click", (event) => (menu.open &&= event.target === menu.firstElementChild));
window.onhashchange = openAddress;
setInterval(collectFiles, POLL_MS);
compiled.catch(showFailure);
examples.then((all) => chooser.append(...[...all.keys()].map((name) => new Option(name.replaceAll("_", " "), name))));
openAddress();

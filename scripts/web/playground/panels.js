// What the page shows around the game: its status, its timeline and its output.
import { element } from "../player/runtime.js";

const MAX_OUTPUT_LINES = 200;
const MAX_LINE_LENGTH = 2000;

export const timeline = element("timeline", HTMLInputElement);
export const pause = element("pause", HTMLButtonElement);
export const progress = element("progress", HTMLProgressElement);
const output = element("output", HTMLElement);

/** @type {string[]} */
let lines = [];
let isOutputStale = false;
let isScrubbing = false;

timeline.addEventListener("pointerdown", () => (isScrubbing = true));
for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => (isScrubbing = false));

/**
 * @param {string | null} text With null, the game is uncovered.
 * @param {boolean} [isLoading]
 * @returns {void}
 */
export function showStatus(text, isLoading = false) {
  element("status", HTMLElement).hidden = text === null;
  element("status-text", HTMLElement).textContent = text;
  progress.hidden = !isLoading;
}

/**
 * @param {import("../player/runtime.js").Timeline} state
 * @returns {void}
 */
export function showTimeline({ now, first, last, tickSeconds, isPaused }) {
  if (!isScrubbing) Object.assign(timeline, { min: first, max: last, value: now });
  element("time", HTMLElement).textContent = `${(now * tickSeconds).toFixed(2)} s`;
  // Replacing a button's text while it is pressed loses the click in some browsers.
  const label = isPaused ? "Play" : "Pause";
  if (pause.textContent !== label) pause.textContent = label;
}

/**
 * A game may print thousands of lines in a frame, so the page is updated only once for each.
 * @param {string} line
 * @returns {void}
 */
export function showOutput(line) {
  if (lines.push(line.slice(0, MAX_LINE_LENGTH)) > MAX_OUTPUT_LINES) lines.shift();
  if (isOutputStale) return;
  isOutputStale = true;
  requestAnimationFrame(() => {
    isOutputStale = false;
    output.textContent = lines.join("\n");
    output.scrollTop = output.scrollHeight;
  });
}

/** @returns {void} */
export function clearOutput() {
  lines = [];
  output.textContent = "";
}

// Each game runs in a frame of its own. SDL then gets keys only while the game has the focus, and removing the frame
// frees all that the game had.
import { createRuntime, element } from "../player/runtime.js";

/** @typedef {import("../player/runtime.js").Listener} Listener */
/** @typedef {import("../player/runtime.js").Runtime} Runtime */
/** @typedef {{ createGame: (compiled: WebAssembly.Module, listener: Listener) => Promise<Runtime> }} GameFrame */

/** @type {GameFrame} */
const exports = {
  createGame: (compiled, listener) => createRuntime(compiled, element("canvas", HTMLCanvasElement), listener),
};
Object.assign(window, exports);

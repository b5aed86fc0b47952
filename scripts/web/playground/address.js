// Keeps the project's code in the page's address, so that reloading the page or going back to it loses nothing.
import { encodeLink } from "./link.js";

// Browsers limit how often a page may change its address.
const INTERVAL_MS = 400;

/** @type {import("./link.js").Code | null} The code that the address still lacks. */
let unsaved = null;
let edits = 0;

/** @returns {Promise<void>} */
export async function saveToAddress() {
  if (!unsaved) return;
  const [editsBefore, address] = [edits, location.hash];
  const fragment = await encodeLink(unsaved);
  if (location.hash !== address) return;
  history.replaceState(null, "", `#${fragment}`);
  if (edits === editsBefore) unsaved = null;
}

/**
 * @param {import("./link.js").Code | null} code With null, the address is for another project now.
 * @returns {void}
 */
export function noteUnsaved(code) {
  unsaved = code;
  edits++;
}

// Too much code is reported when a link is asked for. Until then, the question on leaving guards it.
setInterval(() => saveToAddress().catch(() => {}), INTERVAL_MS);
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

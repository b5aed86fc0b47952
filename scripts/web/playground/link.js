// The part of a link that carries a project's code. docs/formats.md gives the layout.

const PREFIX = "code=";
const VERSION = 1;
const MAX_BYTES = 1_000_000;
const MAX_FILES = 200;

/**
 * @typedef {object} Code
 * @property {string} example The example whose images, sounds and maps it uses.
 * @property {Map<string, string>} sources All the files that can be edited, by path.
 */

/**
 * @param {string} path
 * @returns {boolean}
 */
export function isSource(path) {
  return path.length <= 200 && /^([\w-][\w.-]*\/)*[\w-][\w.-]*\.(lua|glsl)$/.test(path);
}

/**
 * @param {Code} code
 * @returns {Promise<string>} A link's fragment, without the "#".
 */
export async function encodeLink({ example, sources }) {
  const json = new Blob([JSON.stringify({ version: VERSION, example, sources: Object.fromEntries(sources) })]);
  if (json.size > MAX_BYTES) throw new Error("a link can carry at most 1 MB of code");
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Stops as soon as the limit is passed, since a short link can inflate to gigabytes.
 * @param {string} base64
 * @returns {Promise<string | null>} It is null if there is too much.
 */
async function inflate(base64) {
  const deflated = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces).text();
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/**
 * @param {string} fragment
 * @returns {Promise<Code | null>} It is null if the link carries no code.
 */
export async function decodeLink(fragment) {
  if (!fragment.startsWith(PREFIX)) return null;
  const damaged = new Error("this link is damaged; it may have been cut short");
  const text = await inflate(fragment.slice(PREFIX.length)).catch(() => Promise.reject(damaged));
  if (text === null) throw new Error("this link has more than 1 MB of code");
  const link = await new Response(text).json().catch(() => Promise.reject(damaged));
  if (link?.version > VERSION) throw new Error("this link is from a later release of Perigee");
  if (link?.version !== VERSION || typeof link.example !== "string") throw damaged;
  /** @type {Map<string, string>} */
  const sources = new Map(Object.entries(link.sources ?? {}));
  if (sources.size > MAX_FILES) throw new Error(`this link has more than ${MAX_FILES} files`);
  for (const [path, source] of sources) if (!isSource(path) || typeof source !== "string") throw damaged;
  if (!sources.has("main.lua")) throw damaged;
  return { example: link.example, sources };
}

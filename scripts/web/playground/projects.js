// Gets the project that the page's address names: an example, or the code of a link with an example's assets.
import { download } from "../player/runtime.js";
import { decodeLink, isSource } from "./link.js";

/** @typedef {import("./link.js").Code & { assets: Map<string, Uint8Array> }} Project */
/** @typedef {Map<string, string[]>} Examples The paths of each example's files. The first example is the default. */

/**
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function get(url) {
  return new Response(await download(url, () => {}));
}

/** @returns {Promise<Examples>} */
export async function listExamples() {
  return new Map(await (await get("examples.json")).json());
}

/**
 * @param {Examples} examples
 * @param {string} fragment
 * @returns {Promise<Project>}
 */
export async function loadProject(examples, fragment) {
  const code = await decodeLink(fragment);
  const example = code?.example ?? new URLSearchParams(fragment).get("example") ?? [...examples.keys()][0];
  const paths = examples.get(example);
  if (!paths) throw new Error(`there is no example called ${example.slice(0, 40)}`);
  /** @type {Project} */
  const project = { example, sources: code?.sources ?? new Map(), assets: new Map() };
  await Promise.all(
    paths.map(async (path) => {
      if (code && isSource(path)) return;
      const file = await get(`examples/${example}/${path}`);
      if (isSource(path)) project.sources.set(path, await file.text());
      else project.assets.set(path, new Uint8Array(await file.arrayBuffer()));
    }),
  );
  return project;
}

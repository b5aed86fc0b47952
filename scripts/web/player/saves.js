// Keeps a game's saved files in IndexedDB. docs/formats.md gives the layout.
//
// Each file is stored by itself when it is written. Emscripten's IDBFS would mirror the whole folder, and so one tab
// would delete what another had saved.

const VERSION = 1;
const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @typedef {object} Saves
 * @property {Map<string, Uint8Array>} files As they were when the page was opened.
 * @property {(path: string, read: () => Uint8Array) => void} keep
 */

/**
 * @param {string} game The game's name. Hosts such as itch.io serve many games from one origin.
 * @param {(cause: unknown) => void} onFailure It is called when a file could not be kept.
 * @returns {Promise<Saves>}
 */
export async function openSaves(game, onFailure) {
  try {
    const request = indexedDB.open(`perigee/${game}`, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await resultOf(request);
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    return { files: new Map(paths.map((path, i) => [String(path), contents[i]])), keep: keeper(database, onFailure) };
  } catch (cause) {
    // A browser may forbid storage, as in a frame from another site. The game can still be played.
    return { files: new Map(), keep: () => onFailure(cause) };
  }
}

/**
 * @param {IDBDatabase} database
 * @param {(cause: unknown) => void} onFailure
 * @returns {Saves["keep"]}
 */
function keeper(database, onFailure) {
  /** @type {Map<string, () => Uint8Array>} */
  const waiting = new Map();

  // What one frame has written goes in one transaction, so a file that is appended to many times is copied once.
  /** @type {() => void} */
  const flush = () => {
    try {
      const transaction = database.transaction(STORE, "readwrite");
      transaction.onabort = () => onFailure(transaction.error);
      for (const [path, read] of waiting) transaction.objectStore(STORE).put(read(), path);
      transaction.commit();
    } catch (cause) {
      onFailure(cause);
    }
    waiting.clear();
  };

  return (path, read) => {
    if (waiting.size === 0) queueMicrotask(flush);
    waiting.set(path, read);
  };
}

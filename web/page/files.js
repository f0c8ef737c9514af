// The files that the engine sees: the game's, which are in packs, and the player's, which are stored in the browser.

import { download } from "./page.js";

/**
 * @typedef {object} Entry Where a file's bytes are.
 * @property {import("./packs.js").Pack | {bytes: Uint8Array<ArrayBuffer>}} holder
 * @property {number} start
 * @property {number} length
 */

const DOWNLOADS = "downloads/";

export class Files {
  /** @type {Map<string, Entry>} */
  #files = new Map();
  /** @type {Map<string, Set<string>>} The names in each folder. */
  #folders = new Map();
  #packs;
  #store;

  /**
   * @param {import("./packs.js").Packs} packs
   * @param {import("./store.js").Store} store
   */
  constructor(packs, store) {
    this.#packs = packs;
    this.#store = store;
    for (const pack of packs.manifest.packs) {
      let start = 0;
      for (const [path, length] of pack.holds) {
        this.#enter(path, { holder: pack, start, length });
        start += length;
      }
    }
  }

  /**
   * @param {string} path
   * @param {Entry} entry
   */
  #enter(path, entry) {
    this.#files.set(path, entry);
    const parts = path.split("/");
    for (const [depth, name] of parts.entries()) {
      const folder = parts.slice(0, depth).join("/");
      this.#folders.set(folder, (this.#folders.get(folder) ?? new Set()).add(name));
    }
  }

  /**
   * Adds a file that lasts as long as the page.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  add(path, bytes) {
    this.#enter(path, { holder: { bytes }, start: 0, length: bytes.length });
  }

  // The engine calls the rest.

  /**
   * @param {string} path
   * @returns {boolean}
   */
  isFile(path) {
    return this.#files.has(path);
  }

  /**
   * @param {string} path
   * @returns {boolean}
   */
  hasArrived(path) {
    return this.#files.get(path)?.holder.bytes !== undefined;
  }

  /**
   * @param {string} folder
   * @returns {string[] | undefined}
   */
  namesIn(folder) {
    const names = this.#folders.get(folder);
    return names && [...names];
  }

  /**
   * @param {string} path
   * @param {number} most The most bytes to give.
   * @returns {Uint8Array<ArrayBuffer> | undefined}
   */
  read(path, most = Infinity) {
    const entry = this.#files.get(path);
    if (entry && "file" in entry.holder && !entry.holder.bytes) {
      this.#packs.fetchNow(entry.holder);
    }
    return entry?.holder.bytes?.subarray(entry.start, entry.start + Math.min(entry.length, most));
  }

  /**
   * @param {string} path
   * @param {Uint8Array} lent Part of the engine's memory.
   */
  write(path, lent) {
    const bytes = lent.slice();
    this.add(path, bytes);
    if (path.startsWith(DOWNLOADS)) {
      download(path.slice(DOWNLOADS.length), bytes);
    } else {
      this.#store.keep(path, bytes);
    }
  }
}

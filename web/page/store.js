// Keeps a player's saves and settings in the browser's IndexedDB.
//
// One site may serve many makers' games, and two of those may have one id. So a file belongs to a game's id and to
// the folder that its page is in. Some sites give each new version of a game a new folder, so a game that finds nothing
// in its own starts with a copy of what was last stored under the same id and title.

import { wordsOf } from "./page.js";

/**
 * @typedef {object} Stored
 * @property {string} game
 * @property {string} folder
 * @property {string} path
 * @property {string} title
 * @property {number} time In milliseconds since 1970.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

const DATABASE = "embercast";
const FORMAT = 1;
const TABLE = "files";
const ADVICE =
  "Your earlier saves are safe. What you save now lasts only until you leave this page, " +
  "unless you pause the game and download it from Saves.";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("it gave no reason"));
  });
}

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const request = indexedDB.open(DATABASE, FORMAT);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: ["game", "folder", "path"] });
  return await answerTo(request);
}

export class Store {
  #game;
  #title;
  #folder = new URL(".", location.href).pathname;
  #page;
  /** @type {IDBDatabase | undefined} Only once what it holds has been read, so that nothing unseen is written over. */
  #database;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} What the store doesn't have yet, by its path. */
  #unwritten = new Map();
  #isDue = false;
  #complaint = "";
  /** Reaches the same game in other tabs. */
  #tabs;

  /**
   * @param {import("./packs.js").Manifest} manifest
   * @param {import("./page.js").Page} page
   */
  constructor(manifest, page) {
    this.#game = manifest.id;
    this.#title = manifest.title;
    this.#page = page;
    this.#tabs = new BroadcastChannel(`${DATABASE} ${this.#game} ${this.#folder}`);
  }

  /** @param {(path: string, bytes: Uint8Array<ArrayBuffer>) => void} take It is given each file that another tab stores. */
  followOtherTabs(take) {
    this.#tabs.onmessage = (/** @type {MessageEvent<Map<string, Uint8Array<ArrayBuffer>>>} */ event) => {
      for (const [path, bytes] of event.data) {
        this.#unwritten.delete(path);
        take(path, bytes);
      }
    };
  }

  /** @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} The game's files, by their paths. */
  async load() {
    try {
      const database = await openDatabase();
      const ofGame = IDBKeyRange.bound([this.#game], [this.#game, []]);
      /** @type {Stored[]} */
      const all = await answerTo(database.transaction(TABLE).objectStore(TABLE).getAll(ofGame));
      this.#database = database;
      const folder = this.#folderToRead(all);
      const files = new Map(all.filter((it) => it.folder === folder).map((it) => [it.path, it.bytes]));
      if (folder !== this.#folder) {
        this.#unwritten = new Map(files);
      }
      return files;
    } catch (error) {
      console.warn(error);
      this.#complain();
      return new Map();
    }
  }

  /**
   * @param {Stored[]} all
   * @returns {string | undefined}
   */
  #folderToRead(all) {
    if (all.some((it) => it.folder === this.#folder)) {
      return this.#folder;
    }
    const namesakes = all.filter((it) => it.title === this.#title);
    return namesakes.sort((a, b) => b.time - a.time)[0]?.folder;
  }

  /**
   * Stores a file, together with any others of the same frame and any that failed before. All are stored, or none.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  keep(path, bytes) {
    this.#unwritten.set(path, bytes);
    if (!this.#isDue) {
      this.#isDue = true;
      queueMicrotask(() => {
        this.#isDue = false;
        this.#write().catch((/** @type {unknown} */ error) => this.#complain(error));
      });
    }
  }

  async #write() {
    if (!this.#database) {
      this.#complain();
      return;
    }
    const files = new Map(this.#unwritten);
    const begin = (/** @type {IDBDatabase} */ database) =>
      database.transaction(TABLE, "readwrite", { durability: "strict" });
    let transaction;
    try {
      transaction = begin(this.#database);
    } catch {
      // A phone may close it while the page is in the background.
      this.#database = await openDatabase();
      transaction = begin(this.#database);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("it gave no reason"));
      const about = { game: this.#game, folder: this.#folder, title: this.#title, time: Date.now() };
      for (const [path, bytes] of files) {
        transaction.objectStore(TABLE).put({ ...about, path, bytes });
      }
      transaction.commit();
    });
    for (const [path, bytes] of files) {
      if (this.#unwritten.get(path) === bytes) {
        this.#unwritten.delete(path);
      }
    }
    this.#tabs.postMessage(files);
    this.#page.forget(this.#complaint);
  }

  /** @param {unknown} [error] None if the store could not be opened. */
  #complain(error) {
    let cause = `This browser's storage has failed: ${wordsOf(error)}.`;
    if (error === undefined) {
      cause = "This browser has blocked the page's storage.";
    } else if (error instanceof DOMException && error.name === "QuotaExceededError") {
      cause = "This browser's storage is full.";
    }
    this.#complaint = `${cause} ${ADVICE}`;
    this.#page.warn(this.#complaint);
  }
}

// Fetches the engine, and the packs that hold a game's files: first what the first room needs, and then the rest.

import { pause } from "./page.js";

/**
 * @typedef {object} Pack Some files, one straight after another.
 * @property {string} file
 * @property {"start" | "soon" | "rooms" | "later"} needed
 * @property {[path: string, length: number][]} holds
 * @property {Uint8Array<ArrayBuffer>} [bytes] Once it has arrived.
 */

/**
 * @typedef {object} Manifest What `embercast export --web` wrote.
 * @property {string} id
 * @property {string} title
 * @property {{file: string, bytes: number}} engine
 * @property {Pack[]} packs
 */

const RETRY_MILLISECONDS = 3000;
const STALLED = "Some of the game has not arrived. The page keeps trying to fetch it.";
const GONE = "The game has been updated or moved since this page was loaded. Your saves are kept.";
const NOT_FOUND = 404;

/**
 * @param {Pack[]} packs
 * @returns {number}
 */
function bytesIn(packs) {
  return packs.flatMap((pack) => pack.holds).reduce((sum, [, length]) => sum + length, 0);
}

/**
 * @param {string} file
 * @returns {Promise<Response>}
 */
export async function ask(file) {
  const response = await fetch(file).catch(() => {
    throw new Error(`${file} can't be fetched: the server can't be reached.`);
  });
  if (!response.ok) {
    throw new Error(`${file} can't be fetched: the server answers ${response.status}.`, { cause: response.status });
  }
  return response;
}

/**
 * @param {string} file
 * @param {number} length
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function fetchWhole(file, length, onProgress) {
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      onProgress(chunk.length);
      output.enqueue(chunk);
    },
  });
  const response = await ask(file);
  const bytes = new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  if (bytes.length !== length) {
    throw new Error(`${file} has ${bytes.length} bytes, and should have ${length}. Upload the game again.`);
  }
  return bytes;
}

export class Packs {
  #page;
  #isGone = false;

  /**
   * @param {Manifest} manifest
   * @param {import("./page.js").Page} page
   */
  constructor(manifest, page) {
    this.manifest = manifest;
    this.#page = page;
  }

  /**
   * @param {string} manifestFile
   * @param {import("./page.js").Page} page
   * @returns {Promise<Packs>}
   */
  static async listed(manifestFile, page) {
    return new Packs(await (await ask(manifestFile)).json(), page);
  }

  /**
   * Fetches what play starts with, behind a progress bar.
   * @param {boolean} withAllRooms
   * @returns {Promise<Uint8Array<ArrayBuffer>>} The engine's code.
   */
  async fetchStart(withAllRooms) {
    const { engine, packs } = this.manifest;
    const first = packs.filter(({ needed }) => needed === "start" || (withAllRooms && needed === "rooms"));
    const total = engine.bytes + bytesIn(first);
    let arrived = 0;
    const count = (/** @type {number} */ bytes) => {
      arrived += bytes;
      this.#page.showProgress("Loading…", arrived / total);
    };
    const fill = async (/** @type {Pack} */ pack) => {
      pack.bytes = await fetchWhole(pack.file, bytesIn([pack]), count);
    };
    const [code] = await Promise.all([fetchWhole(engine.file, engine.bytes, count), ...first.map(fill)]);
    return code;
  }

  /** Fetches the rest in turn, and goes on trying each that fails, unless the server no longer has it. */
  async fetchRest() {
    const missing = () => this.manifest.packs.filter((pack) => !pack.bytes);
    while (missing().length > 0) {
      for (const pack of missing()) {
        try {
          pack.bytes ??= await fetchWhole(pack.file, bytesIn([pack]), () => undefined);
        } catch (error) {
          console.warn(error);
          if (error instanceof Error && error.cause === NOT_FOUND) {
            this.#isGone = true;
            this.#page.warn(`${GONE} Save, and then reload the page.`);
            return;
          }
          this.#page.warn(STALLED);
          await pause(RETRY_MILLISECONDS);
        }
      }
    }
    this.#page.forget(STALLED);
  }

  /** Throws if the rest will never arrive. */
  checkStillThere() {
    if (this.#isGone) {
      throw new Error(GONE);
    }
  }

  /** @returns {number} How much of the other rooms' pictures has arrived, from 0 to 1. */
  get shareOfRooms() {
    const packs = this.manifest.packs.filter((pack) => pack.needed === "rooms");
    return packs.length === 0 ? 1 : packs.filter((pack) => pack.bytes).length / packs.length;
  }

  /**
   * Fetches a pack while the page stands still. A script can ask for any picture, and the engine can't go on without it.
   * @param {Pack} pack
   */
  fetchNow(pack) {
    const request = new XMLHttpRequest();
    try {
      request.open("GET", pack.file, false);
      // A request that blocks can give only text. In this encoding the low byte of each letter is the file's byte.
      request.overrideMimeType("text/plain; charset=x-user-defined");
      request.send();
    } catch (error) {
      console.warn(error);
      return;
    }
    if (request.responseText.length === bytesIn([pack])) {
      pack.bytes = Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
    }
  }
}

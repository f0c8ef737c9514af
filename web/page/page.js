// What the page shows besides the game: its progress, its warnings and its reports. All of it is set as text.

/**
 * The element with an id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`index.html lacks its element “${id}”.`);
  }
  return found;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Lets the browser draw, and do whatever else is waiting.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds = 0) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Hands the player a file.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const LONG_ENOUGH = 60_000;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LONG_ENOUGH);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} settings
 * @returns {CanvasRenderingContext2D}
 */
function flatContext(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) {
    throw new Error("This browser can't draw on a canvas.");
  }
  return context;
}

export class Page {
  #veil = element("veil", HTMLElement);
  #progress = element("progress", HTMLProgressElement);
  #status = element("status", HTMLElement);
  #warning = element("warning", HTMLElement);
  #report = element("report-text", HTMLElement);
  /** What the game is drawn on. */
  canvas = element("picture", HTMLCanvasElement);
  /** Whether the game has ended, so that the engine is not to be called again. */
  hasStopped = false;

  constructor() {
    element("again", HTMLButtonElement).onclick = () => location.reload();
    element("copy", HTMLButtonElement).onclick = () => void this.#copyReport();
    this.#warning.onclick = () => {
      this.#warning.hidden = true;
    };
  }

  /**
   * Covers the game while it waits.
   * @param {string} words
   * @param {number} share How much is done, from 0 to 1.
   */
  showProgress(words, share) {
    if (!this.hasStopped) {
      this.#veil.hidden = false;
      this.#status.textContent = words;
      this.#progress.value = share;
    }
  }

  hideProgress() {
    this.#veil.hidden = !this.hasStopped;
  }

  /**
   * Ends the game. The first reason that is given stays.
   * @param {string} words
   */
  stop(words) {
    this.showProgress(words, 0);
    this.hasStopped = true;
    this.#progress.hidden = true;
    element("again", HTMLButtonElement).hidden = false;
    if (document.pointerLockElement) {
      document.exitPointerLock();
    }
  }

  /**
   * Shows a message over the game until it is clicked, or `forget` is given the same words.
   * @param {string} words
   */
  warn(words) {
    this.#warning.textContent = words;
    this.#warning.hidden = false;
  }

  /** @param {string} words */
  forget(words) {
    this.#warning.hidden ||= this.#warning.textContent === words;
  }

  /** @param {string[]} lines */
  report(lines) {
    this.#report.textContent = lines.join("\n");
    element("report", HTMLElement).hidden = false;
  }

  async #copyReport() {
    // Where the clipboard is out of reach, the text is left selected for the visitor to copy.
    getSelection()?.selectAllChildren(this.#report);
    if (isSecureContext) {
      await navigator.clipboard.writeText(this.#report.textContent).catch(console.warn);
    }
  }

  /** A canvas keeps the first kind of context that it is asked for, so each renderer needs a new one. */
  replaceCanvas() {
    const canvas = document.createElement("canvas");
    canvas.id = this.canvas.id;
    this.canvas.replaceWith(canvas);
    this.canvas = canvas;
  }

  // The engine calls the rest.

  /** @param {string} message */
  say(message) {
    console.warn(message);
  }

  /** @param {string} message */
  crash(message) {
    console.error(message);
    this.stop(`The game has failed. Your saves are kept.\n\n${message}`);
  }

  /**
   * @param {Uint8ClampedArray<ArrayBuffer>} rgba
   * @param {number} width
   * @param {number} height
   */
  paint(rgba, width, height) {
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
    }
    flatContext(this.canvas, { alpha: false }).putImageData(new ImageData(rgba, width, height), 0, 0);
  }

  /**
   * @param {HTMLCanvasElement} drawn
   * @returns {Uint8ClampedArray}
   */
  pixelsOf(drawn) {
    const copy = document.createElement("canvas");
    copy.width = drawn.width;
    copy.height = drawn.height;
    const context = flatContext(copy, { willReadFrequently: true });
    context.drawImage(drawn, 0, 0);
    return context.getImageData(0, 0, copy.width, copy.height).data;
  }
}

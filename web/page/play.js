// Runs the game's frames.

import { Play } from "./embercast.js";
import { followFullScreen } from "./full-screen.js";
import { findGpu } from "./gpu.js";
import { Desk } from "./desk.js";
import { element, wordsOf } from "./page.js";
import { offerSaves } from "./saves.js";
import { SOUND_RATE, Sound } from "./sound.js";
import { Touch } from "./touch.js";

/**
 * @typedef {object} Launch
 * @property {import("./page.js").Page} page
 * @property {import("./files.js").Files} files
 * @property {import("./packs.js").Packs} packs
 * @property {URLSearchParams} asked
 * @property {string | undefined} recording
 */

/** In milliseconds. A page isn't told its display's rate, so the render scale aims at 60 frames a second. */
const PERIOD = 1000 / 60;
/** From one frame to the next while the player is elsewhere. */
const IDLE_PERIOD = 100;
/** The most pixels to a CSS pixel that one core is asked for. Many phones have 3. */
const DENSEST_ON_CPU = 2;

/** Whichever renderer draws. */
class Screen {
  #game;
  #page;
  /** @type {"cpu" | "gpu"} */
  renderer = "cpu";
  /** @type {number | undefined} */
  #lastFrame;

  /**
   * @param {Play} game
   * @param {import("./page.js").Page} page
   */
  constructor(game, page) {
    this.#game = game;
    this.#page = page;
  }

  /** @param {import("./gpu.js").Gpu} gpu */
  useGpu(gpu) {
    try {
      this.#game.useGpu(gpu.device, this.#page.canvas, document.createElement("canvas"));
      this.renderer = "gpu";
    } catch (error) {
      this.#useCpu(error);
    }
  }

  /** @param {unknown} why */
  #useCpu(why) {
    console.warn(`Using the CPU, since ${wordsOf(why)}`);
    this.#page.replaceCanvas();
    this.#game.useCpu();
    this.renderer = "cpu";
  }

  /** @param {number} now */
  frame(now) {
    const { clientWidth, clientHeight } = this.#page.canvas;
    const density = this.renderer === "cpu" ? Math.min(devicePixelRatio, DENSEST_ON_CPU) : devicePixelRatio;
    const started = performance.now();
    try {
      this.#game.frame(now, Math.round(clientWidth * density), Math.round(clientHeight * density));
    } catch (error) {
      if (this.renderer === "cpu" || this.#page.hasStopped) {
        throw error;
      }
      this.#useCpu(error);
    }
    // A GPU's work shows only in when the browser asks for the next frame.
    const isOnGpu = this.renderer === "gpu";
    this.#game.note(isOnGpu ? now - (this.#lastFrame ?? now) : performance.now() - started, PERIOD, isOnGpu);
    this.#lastFrame = now;
  }
}

/** @returns {Promise<number>} The time of the display's next frame. */
function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

/**
 * Plays until the player quits.
 * @param {Launch} launch
 */
export async function play({ page, files, packs, asked, recording }) {
  const gpu = asked.get("on") === "cpu" ? undefined : await findGpu(asked.get("on") === "gpu");
  const game = new Play(SOUND_RATE, asked.get("language") ?? undefined, recording);
  const screen = new Screen(game, page);
  if (gpu) {
    screen.useGpu(gpu);
  }
  const stopping = new AbortController();
  const desk = new Desk(game, stopping.signal);
  const touch = new Touch(game, stopping.signal);
  const sound = new Sound(game, stopping.signal);
  const keepFullScreen = followFullScreen(game, stopping.signal);
  offerSaves(game, files, packs.manifest.id);
  const state = () => ({ ...JSON.parse(game.state()), renderer: screen.renderer });
  Object.assign(window, { embercast: { state } });

  const tools = element("tools", HTMLElement);
  let lastFrame = -Infinity;
  try {
    while (!game.wantsQuit) {
      const now = await nextFrame();
      if (game.isLeaving && packs.shareOfRooms < 1) {
        packs.checkStillThere();
        page.showProgress("Loading the next room…", packs.shareOfRooms);
      } else if (desk.isFocused || now - lastFrame >= IDLE_PERIOD) {
        lastFrame = now;
        screen.frame(now);
        sound.feed();
        desk.follow(touch.isInUse);
        touch.follow();
        keepFullScreen();
        tools.hidden = game.wantsMouse;
        page.hideProgress();
      }
    }
  } finally {
    stopping.abort();
  }
  page.stop("Thank you for playing.");
}

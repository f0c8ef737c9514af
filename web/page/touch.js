// Lets the game be played by touch: the left thumb walks, the right one looks, and each action has a button.

import { element } from "./page.js";

/**
 * @typedef {object} Button
 * @property {string} action
 * @property {string} label
 * @property {string} control
 */

/**
 * @typedef {object} Finger
 * @property {"walks" | "looks" | "taps" | "scrolls"} does
 * @property {number} x Where it came down or, if it looks or scrolls, where it last counted.
 * @property {number} y
 * @property {HTMLButtonElement} [button] The one that it holds.
 * @property {string} [control] That button's.
 */

/** The actions that lie under the right thumb. */
const MAIN_ACTIONS = ["attack", "use", "jump"];
/** The share of the page's width, from the left, in which a finger walks. */
const WALKING_SIDE = 0.4;
/** In CSS pixels. */
const STICK_RADIUS = 56;
const PIXELS_TO_A_ROW = 32;
/** A mouse's counts, of 0.1 degrees each, for one CSS pixel. */
const LOOK_SPEED = 3;

/**
 * Whether an action's button shows. Few do at a time, so that they leave the game to be seen.
 * @param {string} action
 * @param {string} doing What the player is doing.
 * @param {boolean} wantsMore
 * @returns {boolean}
 */
function isShown(action, doing, wantsMore) {
  if (action === "skip") {
    return doing === "watching";
  }
  if (action.startsWith("map_zoom")) {
    return doing === "map";
  }
  if (action === "map" && doing === "map") {
    return true;
  }
  return doing === "playing" && (wantsMore || MAIN_ACTIONS.includes(action));
}

export class Touch {
  #game;
  #stage = element("stage", HTMLElement);
  #layer = element("touch", HTMLElement);
  #stick = element("stick", HTMLElement);
  #knob = element("knob", HTMLElement);
  #others = element("other-buttons", HTMLElement);
  #more = element("more", HTMLButtonElement);
  #back = element("back", HTMLButtonElement);
  /** @type {Map<number, Finger>} By the id of its pointer. */
  #fingers = new Map();
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #wasInPlay = false;
  #until;
  /** Whether the screen was touched since a key or the mouse was last pressed. */
  isInUse = false;

  /**
   * @param {import("./embercast.js").Play} game
   * @param {AbortSignal} signal It stops listening at this.
   */
  constructor(game, signal) {
    this.#game = game;
    const until = { signal };
    this.#until = until;
    this.#stage.addEventListener("pointerdown", (event) => this.#down(event), until);
    addEventListener("pointermove", (event) => this.#moved(event), until);
    addEventListener("pointerup", (event) => this.#up(event), until);
    addEventListener("pointercancel", (event) => this.#up(event), until);
    addEventListener("keydown", () => this.#setInUse(false), until);
    this.#layer.addEventListener("contextmenu", (event) => event.preventDefault(), until);
    this.#back.addEventListener("click", () => this.#tap("Escape"), until);
    // What a button opens must not get the click that would follow its touch.
    this.#layer.addEventListener("touchstart", (event) => event.preventDefault(), { signal, passive: false });
    element("menu", HTMLButtonElement).addEventListener("pointerdown", () => this.#tap("Escape"), until);
    this.#more.addEventListener("pointerdown", () => this.#more.classList.toggle("down"), until);
    this.#setInUse(matchMedia("(pointer: coarse)").matches);
  }

  /** Shows the controls that the game has a use for, once a frame. */
  follow() {
    const isInPlay = this.isInUse && this.#game.wantsMouse;
    if (isInPlay && !this.#wasInPlay) {
      // A menu may have changed the controls, or the language.
      this.#makeButtons();
    }
    this.#wasInPlay = isInPlay;
    this.#layer.hidden = !isInPlay;
    this.#back.hidden = !this.isInUse;
    const doing = isInPlay ? this.#game.doing : "choosing";
    this.#more.hidden = doing !== "playing";
    for (const button of this.#buttons) {
      button.hidden = !isShown(button.dataset["action"] ?? "", doing, this.#more.classList.contains("down"));
    }
  }

  /** @param {boolean} isInUse */
  #setInUse(isInUse) {
    this.isInUse = isInUse;
    this.#game.setTouch(isInUse);
  }

  #makeButtons() {
    /** @type {Button[]} */
    const wanted = JSON.parse(this.#game.buttons());
    for (const old of this.#buttons) {
      old.remove();
    }
    this.#buttons = wanted.map((button) => this.#makeButton(button));
  }

  /**
   * @param {Button} wanted
   * @returns {HTMLButtonElement}
   */
  #makeButton({ action, label, control }) {
    const button = document.createElement("button");
    const isMain = MAIN_ACTIONS.includes(action);
    button.textContent = label;
    button.dataset["action"] = action;
    button.style.gridArea = isMain ? action : "";
    const press = (/** @type {PointerEvent} */ event) => {
      event.preventDefault();
      button.classList.add("down");
      this.#game.press(control);
      // A thumb that holds a button can go on aiming.
      this.#fingers.set(event.pointerId, { does: "looks", x: event.clientX, y: event.clientY, button, control });
    };
    button.addEventListener("pointerdown", press, this.#until);
    (isMain ? element("main-buttons", HTMLElement) : this.#others).append(button);
    return button;
  }

  /** @param {string} control */
  #tap(control) {
    this.#game.press(control);
    this.#game.release(control);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#setInUse(event.pointerType !== "mouse");
    if (!this.isInUse) {
      return;
    }
    // No events of a mouse are to follow.
    event.preventDefault();
    const at = { x: event.clientX, y: event.clientY };
    if (!this.#game.wantsMouse || this.#game.doing === "reading") {
      this.#fingers.set(event.pointerId, { does: "taps", ...at });
    } else if (at.x < this.#stage.clientWidth * WALKING_SIDE && this.#stick.hidden) {
      this.#fingers.set(event.pointerId, { does: "walks", ...at });
      this.#stick.style.left = `${at.x}px`;
      this.#stick.style.top = `${at.y}px`;
      this.#stick.hidden = false;
      this.#push(0, 0);
    } else {
      this.#fingers.set(event.pointerId, { does: "looks", ...at });
    }
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    const right = event.clientX - finger.x;
    const down = event.clientY - finger.y;
    if (finger.does === "walks") {
      this.#push(right, down);
    } else if (finger.does === "looks") {
      this.#game.look(right * LOOK_SPEED, down * LOOK_SPEED);
      finger.x = event.clientX;
      finger.y = event.clientY;
    } else if (Math.abs(down) >= PIXELS_TO_A_ROW) {
      this.#tap(down > 0 ? "WheelUp" : "WheelDown");
      finger.does = "scrolls";
      finger.y = event.clientY;
    }
  }

  /**
   * Moves the stick by so many pixels from its middle.
   * @param {number} right
   * @param {number} down
   */
  #push(right, down) {
    const reach = Math.max(STICK_RADIUS, Math.hypot(right, down));
    this.#game.walk(right / reach, -down / reach);
    this.#knob.style.left = `${50 + (50 * right) / reach}%`;
    this.#knob.style.top = `${50 + (50 * down) / reach}%`;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const finger = this.#fingers.get(event.pointerId);
    this.#fingers.delete(event.pointerId);
    if (finger?.control) {
      finger.button?.classList.remove("down");
      this.#game.release(finger.control);
    } else if (finger?.does === "walks") {
      this.#push(0, 0);
      this.#stick.hidden = true;
    } else if (finger?.does === "taps" && event.type === "pointerup") {
      this.#game.point(event.clientX / this.#stage.clientWidth, event.clientY / this.#stage.clientHeight);
      this.#tap("MouseLeft");
    }
  }
}

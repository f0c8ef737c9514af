// Hands the game the keyboard and the mouse, and tells it when the player is elsewhere.

import { element } from "./page.js";

/** By the number that a browser has for each. */
const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
/** The keys that menus go by, whatever they are bound to. */
const MENU_KEYS = ["Up", "Down", "Left", "Right", "Space", "Enter", "Backspace"];
/** How far a touch pad scrolls for one notch of a wheel. */
const PIXELS_TO_A_NOTCH = 40;
/** Some browsers hand on the Escape that freed the mouse. One this soon after that is taken for it. */
const ECHO_MILLISECONDS = 150;

/**
 * What the settings call a key.
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function nameOf(event) {
  return event.code.replace(/^(Key|Digit|Arrow)/, "");
}

export class Desk {
  #game;
  #stage = element("stage", HTMLElement);
  #hint = element("hint", HTMLElement);
  #dialog = element("saves", HTMLDialogElement);
  isFocused = true;
  #wantedMouse = false;
  /** Whether the game itself has let the mouse go, as it does for a menu. */
  #isLettingGo = false;
  /** Whether the last request for the mouse was refused, as each is in some frames. A drag then turns the view. */
  #isRefused = false;
  #askedByClick = false;
  #freedAt = -Infinity;
  #hasPad = false;
  #holdsControl = false;
  #scrolled = 0;

  /**
   * @param {import("./embercast.js").Play} game
   * @param {AbortSignal} signal It stops listening at this.
   */
  constructor(game, signal) {
    this.#game = game;
    const until = { signal, passive: false };
    const stage = this.#stage;
    addEventListener("keydown", (event) => this.#keyDown(event), until);
    addEventListener("keyup", (event) => this.#keyUp(event), until);
    stage.addEventListener("mousedown", (event) => this.#mouseDown(event), until);
    addEventListener("mouseup", (event) => this.#mouseUp(event), until);
    addEventListener("mousemove", (event) => this.#mouseMoved(event), until);
    stage.addEventListener("wheel", (event) => this.#wheel(event), until);
    stage.addEventListener("contextmenu", (event) => event.preventDefault(), until);
    stage.addEventListener("pointerdown", () => this.#takeFocus(), until);
    document.addEventListener("pointerlockchange", () => this.#lockChanged(), until);
    document.addEventListener("pointerlockerror", () => this.#refused(), until);
    addEventListener("focus", () => this.#setFocused(!document.hidden), until);
    addEventListener("blur", () => this.#setFocused(false), until);
    document.addEventListener(
      "visibilitychange",
      () => this.#setFocused(!document.hidden && document.hasFocus()),
      until,
    );
    addEventListener("gamepadconnected", () => (this.#hasPad = true), until);
    addEventListener("beforeunload", (event) => this.#leaving(event), until);
    // In a frame, taking focus would scroll the page around it.
    if (window === top) {
      stage.focus();
    }
  }

  get #isLocked() {
    return document.pointerLockElement === this.#stage;
  }

  /**
   * Takes or frees the mouse, once a frame.
   * @param {boolean} isPlayedByTouch
   */
  follow(isPlayedByTouch) {
    const wanted = this.#game.wantsMouse && !isPlayedByTouch;
    if (wanted && !this.#wantedMouse) {
      // A browser grants this if the player has just clicked or pressed a key.
      this.#lock(false);
    } else if (!wanted && this.#isLocked && !this.#isLettingGo) {
      this.#isLettingGo = true;
      document.exitPointerLock();
    }
    this.#wantedMouse = wanted;
    this.#hint.hidden = !wanted || this.#isLocked || this.#isRefused || this.#hasPad;
  }

  /** @param {boolean} byClick Without one, a refusal may only mean that the browser wants one. */
  #lock(byClick) {
    this.#askedByClick = byClick;
    // Only some browsers give a promise. Each tells of a refusal with an event.
    Promise.resolve(this.#stage.requestPointerLock?.()).catch(() => this.#refused());
  }

  #refused() {
    this.#isRefused ||= this.#askedByClick;
  }

  #lockChanged() {
    this.#isRefused = false;
    if (!this.#isLocked && this.#wantedMouse && !this.#isLettingGo) {
      this.#freedAt = performance.now();
      this.#game.pause();
    }
    this.#isLettingGo &&= this.#isLocked;
  }

  #takeFocus() {
    this.#stage.focus({ preventScroll: true });
    this.#setFocused(true);
  }

  /** @param {boolean} focused */
  #setFocused(focused) {
    if (this.isFocused !== focused) {
      this.isFocused = focused;
      this.#holdsControl = false;
      this.#game.setFocused(focused);
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    this.#holdsControl = event.ctrlKey;
    const name = nameOf(event);
    const isEcho = name === "Escape" && performance.now() - this.#freedAt < ECHO_MILLISECONDS;
    // In play, Control is a key like any other. In a menu it belongs to the browser's shortcuts.
    const isShortcut = event.metaKey || (event.ctrlKey && !this.#wantedMouse && !event.key.startsWith("Control"));
    if (isEcho || isShortcut || this.#dialog.open) {
      return;
    }
    if (event.repeat) {
      this.#game.hold(name);
      event.preventDefault();
    } else if (this.#game.press(name) || MENU_KEYS.includes(name)) {
      event.preventDefault();
    }
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    this.#holdsControl = event.ctrlKey;
    this.#game.release(nameOf(event));
  }

  /**
   * Attacking with Control while walking with W closes a tab, and no page can stop that. It can have the browser ask.
   * @param {BeforeUnloadEvent} event
   */
  #leaving(event) {
    if (this.#holdsControl && this.#wantedMouse) {
      event.preventDefault();
    }
  }

  /** @param {MouseEvent} event */
  #mouseDown(event) {
    event.preventDefault();
    if (this.#game.wantsMouse && !this.#isLocked) {
      this.#lock(true);
      if (!this.#isRefused) {
        return;
      }
    }
    this.#game.press(MOUSE_BUTTONS[event.button] ?? "");
  }

  /** @param {MouseEvent} event */
  #mouseUp(event) {
    if (event.target instanceof Node && this.#stage.contains(event.target)) {
      // The buttons at a mouse's side would leave the page.
      event.preventDefault();
    }
    this.#game.release(MOUSE_BUTTONS[event.button] ?? "");
  }

  /** @param {MouseEvent} event */
  #mouseMoved(event) {
    if (this.#isLocked || (this.#isRefused && this.#wantedMouse && event.buttons !== 0)) {
      this.#game.look(event.movementX, event.movementY);
    } else if (!this.#dialog.open) {
      this.#game.point(event.clientX / this.#stage.clientWidth, event.clientY / this.#stage.clientHeight);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.#scrolled += isInPixels ? event.deltaY / PIXELS_TO_A_NOTCH : event.deltaY;
    if (Math.abs(this.#scrolled) >= 1) {
      const notch = this.#scrolled < 0 ? "WheelUp" : "WheelDown";
      this.#scrolled = 0;
      this.#game.press(notch);
      this.#game.release(notch);
    }
  }
}

// Keeps the game's setting for full screen in step with the browser, which has the last word.

import { element } from "./page.js";

/**
 * @param {import("./embercast.js").Play} game
 * @param {AbortSignal} signal It stops listening at this.
 * @returns {() => void} What to call once a frame.
 */
export function followFullScreen(game, signal) {
  const button = element("full-screen", HTMLButtonElement);
  let asked = false;
  const tellGame = () => {
    asked = Boolean(document.fullscreenElement);
    game.setFullScreen(asked);
  };
  const ask = (/** @type {boolean} */ wanted) => {
    asked = wanted;
    if (document.fullscreenEnabled) {
      (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(tellGame);
    } else {
      tellGame();
    }
  };
  const toggle = () => {
    game.setFullScreen(!asked);
    ask(!asked);
    element("stage", HTMLElement).focus();
  };
  tellGame();
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", toggle, { signal });
  document.addEventListener("fullscreenchange", tellGame, { signal });
  return () => {
    if (game.wantsFullScreen() !== asked) {
      ask(!asked);
    }
  };
}

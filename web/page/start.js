// Starts the page. It is no module, so that it runs even where modules can't, and can say why they don't.

import("./main.js").catch((/** @type {unknown} */ error) => {
  const status = document.getElementById("status");
  let words = `The game can't be started in this browser. ${String(error)}`;
  if (location.protocol === "file:") {
    words = "A browser can't play this game from a file. Put its folder on a web server.";
  } else if (origin === "null") {
    words = "This game's iframe needs allow-same-origin in its sandbox.";
  }
  status?.replaceChildren(words);
});

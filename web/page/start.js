// Starts the page. It is no module, so that it runs even where modules can't, and can say why they don't.

import("./main.js").catch((/** @type {unknown} */ error) => {
  const status = document.getElementById("status");
  if (status) {
    status.textContent =
      location.protocol === "file:"
        ? "A browser can't play this game from a file. Put its folder on a web server."
        : `The game can't be started in this browser. ${String(error)}`;
  }
});

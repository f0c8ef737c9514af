// The dialog in which a player downloads his saves, or opens one from elsewhere.

import { download, element, wordsOf } from "./page.js";

/**
 * @typedef {object} Save
 * @property {string} slot
 * @property {string} path
 * @property {string} place
 * @property {number} time In milliseconds since 1970.
 */

/** No more of a file is read, since a film may be picked by mistake. */
const MOST_BYTES = 256 << 20;

/**
 * @param {Save} save
 * @param {() => void} onDownload
 * @returns {HTMLLIElement}
 */
function rowOf({ slot, place, time }, onDownload) {
  const row = document.createElement("li");
  const button = document.createElement("button");
  button.textContent = "Download";
  button.onclick = onDownload;
  row.append(`${slot}: ${place}, ${new Date(time).toLocaleString()}`, button);
  return row;
}

/**
 * @param {import("./embercast.js").Play} game
 * @param {import("./files.js").Files} files
 * @param {string} id The game's.
 */
export function offerSaves(game, files, id) {
  const dialog = element("saves", HTMLDialogElement);
  const picker = element("save-file", HTMLInputElement);
  const complaint = element("save-error", HTMLElement);

  const hand = (/** @type {Save} */ { path }) => {
    const bytes = files.read(path);
    if (bytes) {
      download(`${id}-${path.slice(path.lastIndexOf("/") + 1)}`, bytes);
    }
  };
  const open = async (/** @type {File} */ file) => {
    const path = `opened/${file.name}`;
    files.add(path, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    game.resumeFrom(path);
    dialog.close();
  };

  element("show-saves", HTMLButtonElement).onclick = () => {
    /** @type {Save[]} */
    const saves = JSON.parse(game.saves());
    const rows = saves.map((save) => rowOf(save, () => hand(save)));
    element("save-list", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : ["There are none yet."]));
    complaint.textContent = "";
    dialog.showModal();
  };
  element("close-saves", HTMLButtonElement).onclick = () => dialog.close();
  element("open-save", HTMLButtonElement).onclick = () => picker.click();
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) {
      open(file).catch((/** @type {unknown} */ error) => {
        complaint.textContent = wordsOf(error);
      });
    }
  };
  dialog.onclose = () => element("stage", HTMLElement).focus();
}

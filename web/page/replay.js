// `?replay=FILE`: runs a recording to its end, and shows its final hash.

import { Replay } from "./embercast.js";
import { ask } from "./packs.js";
import { pause } from "./page.js";

/** Between two looks at the progress bar. */
const TICKS_AT_A_TIME = 1000;

/**
 * @param {string} name A file in the page's own folder, or in one inside that.
 * @param {import("./files.js").Files} files
 * @returns {Promise<string>} Its path among the engine's files.
 */
export async function fetchRecording(name, files) {
  const parts = name.split("/");
  if (parts.some((part) => ["", ".", ".."].includes(part))) {
    throw new Error(`“${name}” is not the name of a file in this page's folder.`);
  }
  const response = await ask(parts.map(encodeURIComponent).join("/"));
  const path = `replay/${name}`;
  files.add(path, new Uint8Array(await response.arrayBuffer()));
  return path;
}

/**
 * @param {import("./page.js").Page} page
 * @param {string} path
 */
export async function showFinalHash(page, path) {
  const replay = new Replay(path);
  while (replay.played < replay.ticks) {
    page.showProgress("Checking the recording…", replay.played / replay.ticks);
    await pause();
    replay.run(TICKS_AT_A_TIME);
  }
  page.report([`After ${replay.ticks} ticks, the hash is ${replay.hash}.`]);
  replay.free();
}

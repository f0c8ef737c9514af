// Loads the engine and the game, and does what the page's address asks for.

import start, { connect } from "./embercast.js";
import { Files } from "./files.js";
import { Packs } from "./packs.js";
import { Page, wordsOf } from "./page.js";
import { compareRenderers } from "./parity.js";
import { play } from "./play.js";
import { fetchRecording, showFinalHash } from "./replay.js";
import { Store } from "./store.js";

/** @param {Page} page */
async function run(page) {
  const asked = new URLSearchParams(location.search);
  const packs = await Packs.listed(document.body.dataset["manifest"] ?? "", page);
  const store = new Store(packs.manifest, page);
  const files = new Files(packs, store);
  const stored = await store.load();
  for (const [path, bytes] of stored) {
    files.add(path, bytes);
  }
  store.followOtherTabs((path, bytes) => files.add(path, bytes));

  // A save or a recording may be of any room.
  const hasSaves = [...stored.keys()].some((path) => path.endsWith(".save"));
  const needsAllRooms = hasSaves || asked.has("replay") || asked.has("parity");
  await start({ module_or_path: await packs.fetchStart(needsAllRooms) });
  connect(files, page);
  if (asked.has("parity")) {
    await compareRenderers(page, asked);
    return;
  }
  void packs.fetchRest();
  const name = asked.get("replay");
  const recording = name === null ? undefined : await fetchRecording(name, files);
  if (recording !== undefined) {
    await showFinalHash(page, recording);
  }
  await play({ page, files, packs, asked, recording });
}

const page = new Page();
run(page).catch((/** @type {unknown} */ error) => {
  page.stop(wordsOf(error));
});

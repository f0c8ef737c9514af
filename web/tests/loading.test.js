// What a page fetches, and when.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Site, begin, openTab, until } from "./kit.js";

const GRID = "grid = '''\n######\n#...P#\n######\n'''\nspawn.start.at = [1.5, 1.5]\n";

/** Exports two rooms, of which only the second has a `thrower`, and gives the packs that come late. */
function exportTwoRooms(site) {
  site.write("two/game.toml", 'start = "first"');
  site.write("two/rooms/first.toml", `${GRID}legend.P = { portal = "second" }`);
  site.write("two/rooms/second.toml", `${GRID.replace("P", ".")}[[entity]]\nkind = "thrower"\nat = [4.5, 1.5]`);
  site.export("two", "out");
  return site.manifest("out").packs.flatMap((pack) => (pack.needed === "start" ? [] : [`/out/${pack.file}`]));
}

test("a portal waits behind a progress bar for the next room, though the server fails for a while", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const late = exportTwoRooms(site);
  site.before = (path) => late.includes(path) && "busy";
  await page.goto(site.url("out/"));
  await begin(page);
  await page.keyboard.down("w");
  await page.getByText("Loading the next room").waitFor();
  await page.getByText("keeps trying").waitFor();
  site.before = () => {};
  assert.equal((await until(page, (state) => state.room === "second")).notice, null);
  await page.waitForSelector("#warning", { state: "hidden" });
});

test("a portal says so if the game has been replaced on the server", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const late = exportTwoRooms(site);
  site.before = (path) => assert.ok(!late.includes(path));
  await page.goto(site.url("out/"));
  await begin(page);
  await page.keyboard.down("w");
  await page.waitForSelector("#again");
  assert.match(await page.textContent("#status"), /updated or moved/);
});

test("a picture that is needed before its pack has come is fetched whole", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  exportTwoRooms(site);
  await page.goto(site.url("out/"));
  await until(page, () => true);
  const same = await page.evaluate(async (manifest) => {
    const { Packs } = await import(new URL(manifest.engine.file.replace(/[^/]*$/, "packs.js"), location.href));
    const pack = manifest.packs.at(-1);
    new Packs(manifest).fetchNow(pack);
    const expected = new Uint8Array(await (await fetch(pack.file)).arrayBuffer());
    return expected.length > 0 && expected.every((byte, at) => byte === pack.bytes[at]);
  }, site.manifest("out"));
  assert.ok(same);
});

test("a bar shows how much has loaded, under a title that stays text", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const title = `Cats </title><b>& "dogs" {engine}`;
  const url = site.exportHall("out", `title = '${title}'`);
  site.before = (path) => path.endsWith(".wasm") && new Promise(() => {});
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  assert.ok((await page.$eval("progress", (bar) => bar.value)) < 1);
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
});

test("a file that is cut short is named, and a page that is opened from the disk says what to do", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const url = site.exportHall("out");
  const [{ file }] = site.manifest("out").packs;
  site.write(`out/${file}`, "cut");
  await page.goto(url);
  await page.getByText(`${file} has 3 bytes`).waitFor();
  await page.goto(`file://${site.folder}/out/index.html`);
  await page.getByText("Put its folder on a web server").waitFor();
});

test("mods of scripts and of WebAssembly give the desktop's hash", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  site.run("mod", "new", "hall/mods/gust", "--lang", "c");
  site.run("mod", "build", "hall/mods/gust", "--target", "wasm");
  site.write("hall/mods/nest/mod.toml", "id = 'nest'\nversion = '1.0.0'");
  site.write("hall/mods/nest/scripts/egg.gob", "kind egg { any -> any on tick (flag.age += 1) }");
  site.write("hall/game.toml", "");
  const egg = "\n[[entity]]\nkind = 'egg'\nat = [2.5, 1.5]\n";
  site.write("hall/rooms/hall.toml", site.read("hall/mods/gust/try.toml") + egg);
  site.write("hall/rooms/try.gob", site.read("hall/mods/gust/try.gob"));
  site.export("hall", "out");
  site.write("out/moves.input", "90 forward");
  const end = JSON.parse(site.run("sim", "hall", "--input", "out/moves.input", "--json"));
  assert.ok(end.flags.age > 0 && end.entities.some((entity) => entity.kind === "mote"));
  await page.goto(site.url("out/?replay=moves.input"));
  const { mods } = await until(page, () => true);
  assert.match(await page.textContent("#report-text"), new RegExp(end.hash));
  assert.match(mods.find((mod) => mod.id === "gust").from, /gust\.wasm$/);
});

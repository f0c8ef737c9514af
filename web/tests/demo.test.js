// The demo, on each renderer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { CHECKOUT, Site, WEBGPU, begin, choose, colours, openTab, save, until, walk } from "./kit.js";

for (const [renderer, flags, query] of [
  ["cpu", [], ""],
  ["gpu", WEBGPU, "?on=gpu"],
]) {
  test(`on the ${renderer}, the demo is walked, saved, and continued after a reload`, async (t) => {
    const site = await Site.start(t);
    const page = await openTab(t, { flags, viewport: { width: 320, height: 200 } });
    await page.goto(site.exportDemo() + query);
    await begin(page);
    await page.keyboard.press("Tab");
    const walked = await walk(page);
    assert.equal(walked.renderer, renderer);
    assert.ok((await colours(page)) > 2000);
    await save(page);

    await page.reload();
    await choose(page, "Continue");
    const continued = await until(page, (state) => state.menu === null);
    assert.deepEqual(continued.player.at, walked.player.at);
    assert.equal(continued.renderer, renderer);
  });
}

test("the walkthrough has the desktop's hashes", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const url = site.exportDemo();
  const moves = join(CHECKOUT, "assets/game/walkthrough.input");
  const end = JSON.parse(site.run("sim", "--input", moves, "--record", "games/demo/walk through.input", "--json"));
  assert.equal(end.won, true);
  await page.goto(`${url}?replay=walk through.input`);
  await until(page, (state) => state.tick > 10);
  assert.equal(await page.textContent("#report-text"), `After ${end.tick} ticks, the hash is ${end.hash}.`);

  const recording = site.read("games/demo/walk through.input");
  site.write(
    "games/demo/wrong.input",
    recording.replace(/^hash .*\w{4}$/m, (line) => `${line.slice(0, -4)}0000`),
  );
  for (const [file, complaint] of [
    ["wrong.input", /wrong\.input/],
    ["none.input", /the server answers 404/],
    ["../demo/wrong.input", /not the name of a file in this page's folder/],
    ["//example.invalid/a.input", /not the name of a file in this page's folder/],
  ]) {
    await page.goto(`${url}?replay=${file}`);
    await page.waitForSelector("#again");
    assert.match(await page.textContent("#status"), complaint);
  }
});

test("parity is exact on WebGPU, in flat rooms and among storeys and shapes", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t, { flags: WEBGPU });
  site.export(join(CHECKOUT, "tests/picture/rooms/gallery.toml"), "gallery");
  for (const url of [site.exportDemo(), site.url("gallery/")]) {
    await page.goto(`${url}?parity&size=160x90&views=2`);
    await page.waitForSelector("#report:visible, #again:visible");
    const report = await page.textContent("#report-text");
    assert.match(report, /light cells: 0 of [1-9].*\n *rays: 0 of [1-9].*\n *pixels: 0 of [1-9].*\nParity is exact/);
    assert.match(report, /GPU: [\d.]+ ms\nCPU, on one core: [\d.]+ ms/);
  }
});

test("the first room plays before the other pictures and any sound have come", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const url = site.exportDemo();
  const { engine, packs } = site.manifest("games/demo");
  assert.ok(gzipSync(readFileSync(join(site.folder, "games/demo", engine.file))).length <= 4e6);
  const late = packs.filter((pack) => pack.needed !== "start").map((pack) => `/games/demo/${pack.file}`);
  assert.ok(late.length > packs.length / 2);
  let send;
  const sent = new Promise((resolve) => (send = resolve));
  site.before = (path) => late.includes(path) && sent;
  await page.goto(url);
  await begin(page);
  await page.keyboard.press("Tab");
  await walk(page);
  await page.keyboard.press("Control");
  assert.ok((await colours(page)) > 2000);
  assert.equal((await walk(page)).notice, null);
  assert.deepEqual(
    site.asked.filter((path) => late.includes(path)),
    late.slice(0, 1),
  );
  send();
});

// What a browser keeps, and what happens when it can't.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Site, begin, choose, openTab, save, until, walk } from "./kit.js";

/** Loads a page, and gives where Continue puts the player, if its title has that. */
async function continued(page, url) {
  await page.goto(url);
  if ((await until(page, (state) => state.menu !== null)).row === "Continue") {
    await choose(page, "Continue");
    return (await until(page, (state) => state.menu === null)).player.at;
  }
  return undefined;
}

async function walkAndSave(page) {
  const { player } = await walk(page);
  await save(page);
  return player.at;
}

test("each game has its own saves, and takes them along to a new folder", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const first = site.exportHall("first");
  await page.goto(first);
  await begin(page);
  const saved = await walkAndSave(page);
  assert.equal(await continued(page, site.exportHall("other", 'id = "other"')), undefined);
  assert.equal(await continued(page, site.exportHall("namesake", 'id = "hall"\ntitle = "Another"')), undefined);

  const moved = site.exportHall("moved");
  assert.deepEqual(await continued(page, moved), saved);
  const further = await walkAndSave(page);
  assert.deepEqual(await continued(page, moved), further);
  assert.deepEqual(await continued(page, first), saved);
});

test("a second tab sees what the first has saved", async (t) => {
  const site = await Site.start(t);
  const first = await openTab(t);
  const second = await first.context().newPage();
  const url = site.exportHall("out");
  for (const page of [second, first]) {
    await page.goto(url);
    await begin(page);
  }
  const [x] = await walkAndSave(first);
  await second.bringToFront();
  await until(second, (state) => state.tick > 0);
  await second.keyboard.press("F9");
  await until(second, `({ player }) => player.at[0] === ${x}`);
});

test("a setting lasts across a reload", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  await page.goto(site.exportHall("out", 'id = "hall"\n[settings]\nrender_scale = 50'));
  await begin(page);
  await page.keyboard.press("p");
  await choose(page, "Settings");
  await choose(page, "Render scale");
  await page.keyboard.press("ArrowRight");
  await page.waitForTimeout(500);
  await page.reload();
  assert.ok((await begin(page)).scale > 0.5);
});

test("a save goes to the desktop and comes back, and a file that is none is refused", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  await page.goto(site.exportHall("out"));
  await begin(page);
  const saved = await walkAndSave(page);
  await page.keyboard.press("p");
  await page.click("#show-saves");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download", { exact: true }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "hall-quick-save.save");
  await download.saveAs(join(site.folder, "web.save"));

  const sim = (moves) => {
    site.write("moves.input", moves);
    const flags = ["--load", "web.save", "--save", "desk.save", "--input", "moves.input", "--json"];
    return JSON.parse(site.run("sim", "hall", ...flags)).player.at;
  };
  assert.deepEqual(sim("1 wait"), saved);
  const onDesktop = sim("30 forward\n90 wait");
  await page.setInputFiles("#save-file", join(site.folder, "moves.input"));
  await page.getByText("this is not an Embercast save").waitFor();
  await page.setInputFiles("#save-file", join(site.folder, "desk.save"));
  assert.deepEqual((await until(page, (state) => state.menu === null)).player.at, onDesktop);
});

test("a full store gets a message, and loses no earlier save", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  const url = site.exportHall("out");
  const browser = await page.context().newCDPSession(page);
  const origin = new URL(url).origin;
  await page.goto(url);
  await begin(page);
  const saved = await walkAndSave(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // The browser asks how much room there is only now and then.
  await page.waitForTimeout(31_000);
  await walkAndSave(page);
  await page.getByText("storage is full").waitFor();
  assert.deepEqual(await continued(page, url), saved);
});

test("a blocked store gets a message, and saves last as long as the page", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await page.goto(site.exportHall("out"));
  await page.getByText("blocked the page's storage").waitFor();
  await begin(page);
  const { player } = await walk(page);
  await page.keyboard.press("F5");
  await walk(page);
  await page.keyboard.press("F9");
  await until(page, `({ player }) => player.at[0] === ${player.at[0]}`);
});

// The mouse, pads, touch, sound and the page's size.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Site, begin, choose, openTab, until, walk } from "./kit.js";

async function inHall(t, options, prepare) {
  const site = await Site.start(t);
  const page = await openTab(t, options);
  await page.addInitScript(prepare ?? (() => {}));
  await page.goto(site.exportHall("out", 'id = "hall"\n[settings]\nadapt_scale = false'));
  await until(page, () => true);
  return page;
}

test("the mouse is held in play, turns the view, and pauses the game when it is freed", async (t) => {
  const page = await inHall(t);
  await begin(page);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => dispatchEvent(new MouseEvent("mousemove", { movementX: 300 })));
  assert.equal(Math.round((await until(page, (state) => state.player.facing > 0)).player.facing), 30);
  await page.evaluate(() => document.exitPointerLock());
  await until(page, (state) => state.menu === "Paused");
  await choose(page, "Resume");
  await page.waitForFunction(() => document.pointerLockElement);
});

test("the picture has a pixel for each of the display's, as the page is resized and fills the screen", async (t) => {
  const page = await inHall(t, { deviceScaleFactor: 2 });
  const has = (width) => page.waitForFunction((it) => document.querySelector("canvas").width === it, width);
  await has(1280);
  await page.setViewportSize({ width: 401, height: 300 });
  await has(802);
  await page.click("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.keyboard.press("F11");
  await page.waitForFunction(() => !document.fullscreenElement);
});

test("a hidden tab stands still", async (t) => {
  const page = await inHall(t);
  await begin(page);
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(hide, true);
  const { tick } = await until(page, (state) => state.state === "unfocused");
  await page.waitForTimeout(500);
  assert.equal((await until(page, () => true)).tick, tick);
  await page.evaluate(hide, false);
  await until(page, `(state) => state.tick > ${tick}`);
});

test("sound starts with the first key", async (t) => {
  const page = await inHall(t, {}, () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.loudest = undefined;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(1));
      start.call(this, when);
    };
  });
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate(() => window.loudest), undefined);
  await begin(page);
  await walk(page);
  await page.waitForFunction(() => window.loudest > 0.01);
});

test("a pad works in menus and in play", async (t) => {
  const page = await inHall(t, {}, () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await until(page, (state) => state.notice === "A pad is ready.");
  for (const reached of [(state) => state.row === "Medium", (state) => state.menu === null]) {
    await page.evaluate(() => (window.pad.buttons[0] = { pressed: true, value: 1 }));
    await until(page, reached);
    await page.evaluate(async () => {
      window.pad.buttons[0] = { pressed: false, value: 0 };
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
  }
  await page.evaluate(() => (window.pad.axes = [0, -1, 0, 0]));
  await until(page, (state) => state.player.at[0] > 3.5);
});

test("on a phone, thumbs walk, look and press buttons at once", async (t) => {
  const page = await inHall(t, { viewport: { width: 800, height: 360 }, hasTouch: true, isMobile: true });
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await begin(page);
  await page.touchscreen.tap(500, 200);
  await page.waitForSelector("#main-buttons");
  await touch("touchStart", [100, 250], [500, 200]);
  await touch("touchMove", [100, 150], [550, 200]);
  const { player } = await until(page, (state) => state.player.at[0] > 3.5);
  assert.equal(Math.round(player.facing), 15);
  await touch("touchEnd");
  await page.tap("#more");
  await page.getByText("Flashlight").tap();
  await until(page, (state) => state.camera.flashlight);
  await page.tap("#menu");
  await until(page, (state) => state.menu === "Paused");
  for (let y = 20; (await until(page, () => true)).menu === "Paused"; y += 8) {
    assert.ok(y < 360, "no tap resumed the game");
    await page.touchscreen.tap(100, y);
  }
  await until(page, (state) => state.state === "playing");
});

test("a touch button that opens a screen does not click what comes up under it", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t, { viewport: { width: 740, height: 340 }, hasTouch: true, isMobile: true });
  site.run("new", "crawler", "--template", "crawler");
  site.export("crawler", "out");
  await page.goto(site.url("out/"));
  await choose(page, "New game");
  await until(page, (state) => state.tick > 0);
  await page.touchscreen.tap(500, 100);
  await page.evaluate(() => addEventListener("click", () => (window.wasClicked = true)));
  await page.tap("#more");
  await page.getByText("Inventory").tap();
  await page.waitForSelector("#back");
  assert.equal(await page.evaluate(() => window.wasClicked), undefined);
});

test("it plays in a frame that may not hold the mouse", async (t) => {
  const site = await Site.start(t);
  const page = await openTab(t);
  site.exportHall("games/hall");
  const sandbox = "allow-scripts allow-same-origin";
  site.write("index.html", `<iframe src="games/hall/" sandbox="${sandbox}" width="480" height="300"></iframe>`);
  await page.goto(site.url(""));
  const [, frame] = page.frames();
  const framed = { keyboard: page.keyboard, waitForFunction: (...given) => frame.waitForFunction(...given) };
  await until(framed, () => true);
  await page.mouse.click(20, 290);
  await begin(framed);
  await walk(framed);
  await page.mouse.move(200, 150);
  await page.mouse.down();
  await frame.waitForSelector("#hint", { state: "hidden" });
  await page.mouse.move(300, 150, { steps: 4 });
  await until(framed, (state) => state.player.facing > 5);
});

// What the tests share: the program, a plain file server, and Chromium. `cargo xtask test --platforms web` runs them.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** A software GPU takes minutes over the shaders. */
const PATIENCE = 600_000;

function fromXtask(variable) {
  assert.ok(process.env[variable], `${variable} is not set; run \`cargo xtask test --platforms web\``);
  return process.env[variable];
}

/** A folder in which the program is run, and which is served. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "embercast-web-"));
  /** Each path that has been asked for. */
  asked = [];
  /** An answer waits for what this gives for its path. With `busy`, the server fails. */
  before = async () => {};
  #server = createServer((request, response) => void this.#answer(request, response));

  /** It is cleared away after the test. */
  static async start(test) {
    const site = new Site();
    await new Promise((resolve) => site.#server.listen(0, "127.0.0.1", resolve));
    test.after(() => {
      site.#server.close();
      site.#server.closeAllConnections();
      rmSync(site.folder, { recursive: true });
    });
    return site;
  }

  async #answer(request, response) {
    const path = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
    this.asked.push(path);
    try {
      if ((await this.before(path)) === "busy") {
        response.writeHead(503).end();
        return;
      }
      const bytes = await readFile(join(this.folder, path));
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  }

  url(path) {
    return `http://127.0.0.1:${this.#server.address().port}/${path}`;
  }

  write(path, contents) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), contents);
  }

  read(path) {
    return readFileSync(join(this.folder, path), "utf8");
  }

  run(...words) {
    const compilers = { CARGO_HOME: join(homedir(), ".cargo"), RUSTUP_HOME: join(homedir(), ".rustup") };
    const home = { HOME: join(this.folder, "home"), XDG_DATA_HOME: undefined, XDG_CONFIG_HOME: undefined };
    const env = { ...compilers, ...process.env, ...home, CARGO_TARGET_DIR: undefined };
    const done = spawnSync(fromXtask("EMBERCAST"), words, { cwd: this.folder, env, encoding: "utf8" });
    assert.equal(done.status, 0, done.stderr);
    return done.stdout;
  }

  export(game, folder) {
    this.run("export", game, "--web", "--runtime", fromXtask("EMBERCAST_WEB"), "-o", folder);
  }

  exportDemo() {
    this.export(join(CHECKOUT, "assets/game"), "games/demo");
    return this.url("games/demo/");
  }

  /** Writes a project whose one room is a hall, exports it into `folder`, and gives its address. */
  exportHall(folder, settings = 'id = "hall"') {
    this.write("hall/game.toml", settings);
    const row = `#${".".repeat(14)}#\n`;
    const wall = `${"#".repeat(16)}\n`;
    this.write("hall/rooms/hall.toml", `grid = '''\n${wall}${row.repeat(5)}${wall}'''\nspawn.start.at = [2.5, 3.5]\n`);
    this.export("hall", folder);
    return this.url(`${folder}/`);
  }

  /** The manifest of the export in `folder`. */
  manifest(folder) {
    return JSON.parse(this.read(`${folder}/${this.read(`${folder}/index.html`).match(/files\/\w+\.json/)[0]}`));
  }
}

/** Opens a tab. The test fails if its page throws, or asks for anything from another site. */
export async function openTab(test, { flags = [], ...options } = {}) {
  const executablePath =
    process.env.CHROMIUM ?? spawnSync("sh", ["-c", "command -v chromium"]).stdout.toString().trim();
  const browser = await chromium.launch({ executablePath, args: [...OFFLINE, ...flags] });
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, locale: "en", ...options });
  context.setDefaultTimeout(flags === WEBGPU ? PATIENCE : PATIENCE / 20);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  await context.route(
    (url) => url.hostname !== "127.0.0.1" && url.protocol !== "file:",
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Waits until the state of play passes a check, which runs in the page, and gives that state. */
export async function until(page, check) {
  const wait = `(() => {
    if (!document.getElementById("again").hidden) throw new Error(document.getElementById("status").textContent);
    const state = window.embercast?.state();
    return state && (${check})(state) && state;
  })()`;
  return await (await page.waitForFunction(wait, undefined, { polling: 50 })).jsonValue();
}

/** Chooses a row of the open menu with the keys. */
export async function choose(page, row) {
  for (let tries = 0; (await until(page, (state) => state.menu !== null)).row !== row; tries++) {
    assert.ok(tries < 20, `the menu has no row “${row}”`);
    await page.keyboard.press("ArrowDown");
  }
  await page.keyboard.press("Enter");
}

/** Goes from the title into play. */
export async function begin(page) {
  await choose(page, "New game");
  await choose(page, "Medium");
  return await until(page, (state) => state.menu === null && state.tick > 0);
}

/** Holds W until the player has gone a cell, and gives the state once he stands still. */
export async function walk(page) {
  const [x, y] = (await until(page, (state) => state.state === "playing")).player.at;
  await page.keyboard.down("w");
  await until(page, `({ player }) => Math.hypot(player.at[0] - ${x}, player.at[1] - ${y}) > 1`);
  await page.keyboard.up("w");
  const { tick } = await until(page, () => true);
  return await until(page, `(state) => state.tick > ${tick + 60}`);
}

/** Quick-saves, and waits until the browser has stored that or has refused. */
export async function save(page) {
  await page.keyboard.press("F5");
  await until(page, (state) => state.notice === "Saved.");
  await page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("embercast"));
    await answer(database.transaction("files").objectStore("files").count());
  });
}

/** How many colours a screenshot has. */
export async function colours(page) {
  return await page.evaluate(
    async (png) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return new Set(new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer)).size;
    },
    [...(await page.screenshot())],
  );
}

// Serves folders on the loopback address, and drives headless Chromium through them. `./dev web` sets the variables.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

const REPOSITORY = path.join(__dirname, "../..");
const PERIGEE = process.env.PERIGEE;
const RUNTIME = path.join(path.dirname(PERIGEE), "runtimes/web");
const PLAYGROUND = path.join(path.dirname(PERIGEE), "playground");
const EXAMPLES = path.join(REPOSITORY, "scripts/examples");
const PATIENCE_MS = 120_000;

// The least that a static host does: it knows these three types, and sends no other header.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "perigee-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const newFolder = () => fs.mkdtempSync(path.join(scratch, "case-"));

function makeProject(files) {
  const folder = path.join(newFolder(), "game");
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

const perigee = (args, options = {}) => spawnSync(PERIGEE, args, { encoding: "utf8", ...options });

function pack(project, ...flags) {
  const site = path.join(newFolder(), "site");
  const { status, stderr } = perigee(["pack", project, "--target=web", `--output=${site}`, ...flags]);
  assert.equal(status, 0, stderr);
  return site;
}

async function waitUntil(condition, what) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    const result = await condition();
    if (result) return result;
    assert(Date.now() < deadline, `gave up waiting for ${typeof what === "function" ? what() : what}`);
  }
}

// One Chromium and one server. Each folder gets a path of its own on the same origin, as games do on itch.io.
class Browser {
  folders = [];
  server = http.createServer((request, response) => {
    const [, number, ...rest] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
    const file = path.join(this.folders[number] ?? scratch, rest.join("/") || "index.html");
    fs.readFile(file, (error, bytes) => {
      response.writeHead(error ? 404 : 200, {
        "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
      });
      response.end(bytes);
    });
  });

  async start() {
    await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.chromium = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
    });
    return this;
  }

  async stop() {
    await this.chromium?.close();
    this.server.closeAllConnections();
    this.server.close();
  }

  address(folder) {
    if (!this.folders.includes(folder)) this.folders.push(folder);
    return `http://127.0.0.1:${this.server.address().port}/${this.folders.indexOf(folder)}/`;
  }

  async newTab(options = {}) {
    const context = await this.chromium.newContext({ viewport: { width: 640, height: 360 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    return new Tab(await context.newPage());
  }

  // The tab is closed afterwards, and must have had no error in its console.
  async withTab(options, use) {
    const tab = await this.newTab(options);
    try {
      const result = await use(tab);
      assert.deepEqual(tab.errors, []);
      return result;
    } finally {
      await tab.page.context().close();
    }
  }
}

class Tab {
  lines = [];
  errors = [];
  #read = 0;

  constructor(page) {
    this.page = page;
    page.on("console", (message) => {
      // WebGL reports a wrong call only as a warning.
      const isError = message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text());
      (isError ? this.errors : this.lines).push(message.text().replace(/^%s /, ""));
    });
    page.on("pageerror", (error) => this.errors.push(error.stack));
  }

  // Waits for a line that the game has printed since the last such line.
  async expect(wanted) {
    const matches = (line, i) => i >= this.#read && (wanted instanceof RegExp ? wanted.test(line) : line === wanted);
    const what = () => `${wanted} after:\n${[...this.lines.slice(-20), ...this.errors].join("\n")}`;
    this.#read = await waitUntil(() => this.lines.findIndex(matches) + 1, what);
    return this.lines[this.#read - 1];
  }

  async frames(count) {
    for (let i = 0; i < count; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

function browserForTests() {
  const { after, before } = require("node:test");
  const browser = new Browser();
  before(() => browser.start());
  after(() => browser.stop());
  return browser;
}

// The mean colour of each cell of a grid over the picture, which does not depend on its size or on the rasterizer.
function coarsePicture(bytes, columns = 16, rows = 9) {
  const { width, height, data } = PNG.sync.read(bytes);
  const cells = Array.from({ length: columns * rows }, () => [0, 0, 0, 0]);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = cells[Math.floor((y * rows) / height) * columns + Math.floor((x * columns) / width)];
      for (let channel = 0; channel < 3; channel++) cell[channel] += data[4 * (y * width + x) + channel];
      cell[3]++;
    }
  }
  return cells.map(([red, green, blue, count]) => [red, green, blue].map((sum) => Math.round(sum / count)));
}

// For each cell, how far apart the two are in the channel that differs most, from 0 to 255.
const differences = (first, second) =>
  first.map((cell, i) => Math.max(...cell.map((value, channel) => Math.abs(value - second[i][channel]))));

module.exports = {
  Browser,
  browserForTests,
  coarsePicture,
  differences,
  EXAMPLES,
  makeProject,
  newFolder,
  pack,
  perigee,
  PLAYGROUND,
  REPOSITORY,
  RUNTIME,
  Tab,
  waitUntil,
};

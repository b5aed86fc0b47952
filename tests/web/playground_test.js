const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const zlib = require("node:zlib");
const { browserForTests, coarsePicture, newFolder, perigee, REPOSITORY, waitUntil } = require("./harness.js");
const { Playground } = require("./playground.js");

const browser = browserForTests();

const LAPTOP = { viewport: { width: 1280, height: 650 } };
const SMALL = { viewport: { width: 800, height: 500 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const encode = (text) => `code=${zlib.deflateSync(text).toString("base64url")}`;
const link = (sources, changes) => encode(JSON.stringify({ version: 1, example: "welcome", sources, ...changes }));

// A white box that crosses the picture from the left, and stops at the right.
const SLIDER = `local Slider = Component { ticks = 0 }
function Slider:fixedUpdate()
  self.ticks = self.ticks + 1
  self.gameObject.position = { math.min(self.ticks / 10 - 6, 6), 0 }
  if Input.pressed "space" then print "space" end
end
function Slider:onReload() print("reloaded after " .. self.ticks) end
return Scene {
  GameObject { BoxCollider2D { size = { 6, 6 } }, ShapeRenderer { color = "#ffffff" }, Slider {} },
  Camera { height = 9, background = "#0000ff" } }`;

const use = (options, fragment, body) =>
  browser.withTab(options, async (tab) => body(await new Playground(browser, tab).open(fragment), tab.page, tab));

// Waits until the left, the middle and the right of the game have these colours.
async function expectPicture(page, ...wanted) {
  let seen;
  const look = async () => {
    const cells = coarsePicture(await page.locator("iframe").screenshot(), 9, 9);
    seen = [1, 4, 7].map((column) => cells[4 * 9 + column]).map((color) => Buffer.from(color).toString("hex"));
    return String(seen) === String(wanted);
  };
  await waitUntil(look, () => `${wanted}, and saw ${seen}`);
}

async function goToLine(page, number, ...keys) {
  await page.click(`.cm-line:nth-child(${number})`, { position: { x: 1, y: 5 } });
  for (const key of keys) await page.keyboard.press(key);
}

test("an edit, a mistake, its fix and a rewind", () =>
  use(SMALL, link({ "main.lua": SLIDER }), async (playground, page) => {
    await expectPicture(page, "0000ff", "0000ff", "ffffff");

    await goToLine(page, 10, "Control+End", ...Array(11).fill("ArrowLeft"), "Delete", "Delete");
    await page.keyboard.type("ff");
    await expectPicture(page, "ff00ff", "ff00ff", "ffffff");
    assert((await playground.output(/reloaded after (\d+)/))[1] > 100, "the script's state was lost");

    await goToLine(page, 3, "End");
    await page.keyboard.insertText(" + missing");
    assert.match(await page.innerText("#error:visible"), /^main\.lua:3: .*missing/);
    assert.match(await page.innerText(".cm-line:has(.cm-lintRange-error)"), /\+ missing$/);
    await page.waitForSelector("#pause:text('Play')");
    for (let i = 0; i < " + missing".length; i++) await page.keyboard.press("Backspace");
    await page.waitForSelector("#error", { state: "hidden" });
    await page.waitForSelector("#pause:text('Pause')");

    await page.locator("#timeline").click({ position: { x: 1, y: 8 } });
    await page.waitForSelector("#time:text('0.00 s')");
    await expectPicture(page, "0000ff", "ffffff", "0000ff");
    await goToLine(page, 1, "Space");
    await playground.output(/You have rewound/);
    await page.click("#pause");
    // Play goes on from there with the code as it is now.
    await expectPicture(page, "ff00ff", "ff00ff", "ffffff");
    assert.doesNotMatch(await page.textContent("#output"), /^space/m, "the game got the editor's keys");
    await page.click("iframe");
    await page.keyboard.press("Space");
    await playground.output(/^space/m);
  }));

test("a link carries every file, and edits outlast a reload and a look at another example", () =>
  use({ ...SMALL, permissions: ["clipboard-read", "clipboard-write"] }, "example=verlet", async (playground, page) => {
    await goToLine(page, 1);
    await page.keyboard.insertText('print "é <b>mine</b>"\n');
    await page.click("#share");
    await page.waitForSelector("#share:text('Copied')");
    const fragment = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash.slice(1);
    const { sources } = JSON.parse(zlib.inflateSync(Buffer.from(fragment.slice("code=".length), "base64url")));
    assert.deepEqual(Object.keys(sources).sort(), (await page.locator("#files button").allTextContents()).sort());

    await page.selectOption("#examples", "welcome");
    await page.waitForSelector(".cm-line:has-text('Cannon')");
    for (const leave of [() => page.goBack(), () => page.reload()]) {
      await leave();
      await playground.output(/^é <b>mine<\/b>$/m);
      assert.equal(await page.inputValue("#examples"), "");
    }
    await page.selectOption("#examples", "verlet");
    await page.waitForSelector(".cm-line:has-text('mine')", { state: "detached" });
  }));

test("the stored sample of a link opens", () =>
  use(SMALL, fs.readFileSync(path.join(__dirname, "link-version1.txt"), "utf8").trim(), (playground) =>
    playground.output(/hello from a link/),
  ));

test("a bad link gets a reason, and an example can still be chosen", () =>
  use(SMALL, "", async (playground, page) => {
    const cases = [
      [link({ "main.lua": SLIDER }).slice(0, -9), "cut short"],
      ["code=!", "damaged"],
      [encode("null"), "damaged"],
      [link({ "main.lua": "", "../game.pack.lua": "" }), "damaged"],
      [link({ "main.lua": "", "a.js": "" }), "damaged"],
      [link({ "main.lua": "" }, { version: 2 }), "later release"],
      [link({ "main.lua": "" }, { example: "../.." }), "no example called"],
      [encode(Buffer.alloc(200e6)), "more than 1 MB"],
      ["example=<img src=x>", "no example called <img src=x>"],
    ];
    for (const [fragment, reason] of cases) {
      await page.evaluate(() => (document.getElementById("status-text").textContent = ""));
      await page.goto(`${playground.address}#${fragment}`);
      await waitUntil(async () => (await page.textContent("#status-text")).includes(reason), reason);
    }
    await page.selectOption("#examples", "welcome");
    await playground.started();
  }));

test("code from a link is confined, and an endless loop in it leaves the page alive", async () => {
  const main = `for _, name in ipairs { "../recordings/a.rec", "/game.pack" } do print(pcall(Files.write, name, "")) end
    print("programs", os.execute, io.popen, package.loadlib)
    Files.write("note.txt", "")
    while true do end`;
  await use(SMALL, link({ "main.lua": main }), async (playground, page) => {
    assert.match(await page.innerText("#error:visible"), /^main\.lua:4: stopped after 5 s/);
    await playground.output(/^(false|true\tnil).*\n(false|true\tnil).*\nprograms\tnil\tnil\tnil/);
    assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
    await page.click("#error");
    await page.keyboard.press("Shift+Home");
    await page.keyboard.insertText('print "fixed" return Scene {}');
    await playground.output(/^fixed/m);
  });
});

test("Restart begins at tick 0, with the code as it is in the editor", () =>
  use(SMALL, link({ "main.lua": `print("from " .. Time.tick)\n${SLIDER}` }), async (playground, page) => {
    await playground.output(/^from 0$/);
    await goToLine(page, 1, "Space");
    await playground.output(/^from [1-9]/m);
    await page.click("#restart");
    await playground.output(/^from 0$/);
    await goToLine(page, 1, "=");
    await page.waitForSelector("#error");
    await page.click("#restart");
    await playground.output(/^main\.lua:1: /);
    await page.waitForSelector("#error");
  }));

test("Escape and then Tab moves the keys out of the game", () =>
  use(SMALL, link({ "main.lua": SLIDER }), async (_, page) => {
    const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.tagName);
    await page.click("iframe");
    await page.keyboard.press("Tab");
    assert.equal(await focused(), "IFRAME");
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    assert.equal(await focused(), "pause");
  }));

test("the failure of an example that has been left does not cover the next", () =>
  use(SMALL, "", async (playground, page, tab) => {
    const held = new Promise((resolve) => page.route("**/car/main.lua", resolve));
    await page.selectOption("#examples", "car");
    const route = await held;
    await page.selectOption("#examples", "welcome");
    await playground.started();
    await route.abort();
    await waitUntil(() => tab.errors.pop(), "the failure");
    await tab.frames(3);
    assert(await page.isHidden("#status"));
  }));

test("a game that has quit starts again at the next edit", () =>
  use(SMALL, link({ "main.lua": SLIDER.replace('print "space"', "Scene.quit()") }), async (playground, page) => {
    await page.click("iframe");
    await page.keyboard.press("Space");
    await page.waitForSelector("#status-text:text('The game has ended.')");
    await goToLine(page, 1, "Enter");
    await playground.started();
  }));

test("what the scene editor does appears in the code", () =>
  use(SMALL, link({ "main.lua": "return Scene { GameObject { BoxCollider2D {} } }" }), async (_, page, tab) => {
    await page.click("iframe");
    for (const act of [() => page.keyboard.press("Control+e"), () => page.keyboard.press("Control+a")]) {
      await tab.frames(3).then(act);
    }
    await tab.frames(3);
    await page.keyboard.press("ArrowUp");
    await page.waitForSelector(".cm-line:has-text('position')");
  }));

test("recordings go both ways between the page and a desktop", () =>
  use(SMALL, "", async (playground, page) => {
    const file = path.join(newFolder(), "run.rec");
    await page.click("iframe");
    await waitUntil(async () => (await playground.tick()) > 70, "the first shot");
    await playground.saveRecording(file);
    assert.match(perigee(["replay", file, "--headless"]).stderr, /checkpoints that match: ([1-9]\d*) of \1\n$/);

    perigee([path.join(REPOSITORY, "scripts/examples/car"), "--headless", "--ticks=20", `--record=${file}`]);
    await page.setInputFiles("#recording-file", file);
    await playground.output(/20 ticks replayed; checkpoints that match: ([1-9]\d*) of \1$/);
    await page.setInputFiles("#recording-file", __filename);
    await page.waitForSelector("#status-text:has-text('cannot replay')");
  }));

const SCREENS = {
  laptop: LAPTOP,
  phone: PHONE,
  "phone on its side": { ...PHONE, viewport: { width: 740, height: 340 } },
  "phone with its keyboard up": { ...PHONE, viewport: { width: 390, height: 370 } },
};
for (const [name, screen] of Object.entries(SCREENS)) {
  test(`it fits a ${name}`, () =>
    use(screen, "", async (_, page) => {
      const { width, height } = screen.viewport;
      const parts = {
        iframe: [300, height / 4],
        "#editor": [300, height / 4],
        "#timeline": [80, 10],
        "#share": [60, 30],
      };
      for (const [selector, [leastWidth, leastHeight]] of Object.entries(parts)) {
        const box = await page.locator(selector).boundingBox();
        assert(box.width >= leastWidth && box.height >= leastHeight, `${selector} is too small`);
        assert(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, selector);
      }
      const scrolled = await page.$eval("html", ({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]);
      assert.deepEqual(scrolled, [width, height]);
    }));
}

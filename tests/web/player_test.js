// A packed game's page.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const harness = require("./harness.js");
const { coarsePicture, differences, makeProject, newFolder, pack, perigee, REPOSITORY, waitUntil } = harness;

const browser = harness.browserForTests();

// `body` runs in each tick, and starts on line 3. `say` prints a value when it changes.
const scene = (body, contents = "") => `local S, said = System {}, {}
function S:fixedUpdate() local function say(name, v) if said[name] ~= v then print(name .. " " .. tostring(v)) end said[name] = v end
${body}
say("running", true) end
return Scene { S {}, ${contents} }`;

async function open(tab, site) {
  await tab.page.goto(browser.address(site));
  await tab.expect("running true");
}

const play = (files, use, options = {}) =>
  browser.withTab(options, async (tab) => {
    await open(tab, pack(makeProject(typeof files === "string" ? { "main.lua": files } : files)));
    await use(tab, tab.page);
  });

async function shownProblem(page) {
  await page.waitForSelector("#again");
  return page.textContent("#details");
}

test("the zip of an empty game is under 3 MB, and plays when it is unpacked", async () => {
  const folder = newFolder();
  perigee(["pack", makeProject({ "main.lua": scene("") }), "--target=web", "--output=game.zip"], { cwd: folder });
  assert(fs.statSync(path.join(folder, "game.zip")).size < 3_000_000);
  execFileSync("python3", ["-m", "zipfile", "--extract", "game.zip", "."], { cwd: folder });
  const notices = fs.readFileSync(path.join(folder, "licenses.txt"), "utf8");
  for (const name of ["Lua", "libsdl2", "freetype", "emscripten", "musl"]) assert(notices.includes(`== ${name} ==`));
  await browser.withTab({}, (tab) => open(tab, folder));
});

test("the bar shows how much has arrived, under a title that stays text", async () => {
  const title = "<img src=x onerror=alert(1)> & 'ü'";
  const site = pack(makeProject({ "main.lua": scene("", `Window { title = [[${title}]] }`) }));
  await browser.withTab({}, async (tab) => {
    const { page } = tab;
    const held = new Promise((resolve) => page.route("**/game.pack", resolve));
    await page.goto(browser.address(site));
    const runtimeSize = fs.statSync(path.join(site, "perigee.wasm.xz")).size;
    await page.waitForFunction((size) => document.querySelector("progress").value === size, runtimeSize);
    assert(await page.isVisible("progress"));
    assert.equal(await page.textContent("h1"), title);
    await (await held).continue();
    await tab.expect("running true");
    assert.equal(await page.$eval("progress", (bar) => bar.position), 1);
    assert(await page.isHidden("#panel"));
    assert.equal(await page.title(), title);
  });
});

test("keys, text, the mouse and its wheel", () =>
  play(
    scene(`for _, name in ipairs { "a", "left", "f5", "mouse1", "mouse2" } do say(name, Input.held(name)) end
      say("pointer", Input.pointer.x .. " " .. Input.pointer.y) say("wheel", Input.wheel > 0) say("text", Input.text)`),
    async (tab, { keyboard, mouse }) => {
      for (const [key, name] of Object.entries({ KeyA: "a", ArrowLeft: "left", F5: "f5" })) {
        await keyboard.down(key);
        await tab.expect(`${name} true`);
        await keyboard.up(key);
        await tab.expect(`${name} false`);
      }
      await keyboard.type("Q");
      await tab.expect("text Q");
      await mouse.move(160, 90);
      await tab.expect("pointer 320.0 180.0");
      for (const [button, name] of Object.entries({ left: "mouse1", right: "mouse2" })) {
        await mouse.down({ button });
        await tab.expect(`${name} true`);
        await mouse.up({ button });
      }
      await mouse.wheel(0, -100);
      await tab.expect("wheel true");
    },
  ));

test("two fingers on a dense screen", () =>
  play(
    scene(`local places = {} for i, touch in ipairs(Input.touches) do places[i] = math.floor(touch.pointer.x + 0.5) end
      say("fingers", table.concat(places, ",")) say("mouse1", Input.held "mouse1")`),
    async (tab, page) => {
      const device = await page.context().newCDPSession(page);
      const touch = (type, ...xs) =>
        device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 90, id })) });
      await touch("touchStart", 45);
      await tab.expect("mouse1 true");
      await touch("touchStart", 45, 225);
      await tab.expect("fingers 180,900");
      await touch("touchEnd");
      await tab.expect("fingers ");
      assert.equal(await page.$eval("canvas", (canvas) => canvas.width), 640);
    },
    { viewport: { width: 320, height: 180 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  ));

// Headless Chromium has no way to plug in a pad, so the page's own interface to them is replaced.
test("a pad that is plugged in during the game", () =>
  play(
    scene(`say("connected", Input.connected(1)) say("a", Input.held "pad1.a") say("y", Input.value "pad.lefty")
      say("trigger", Input.value "pad.righttrigger") Input.rumble(1, 1, 0.1)`),
    async (tab, page) => {
      await page.evaluate(() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        const pad = { id: "Pad", index: 0, mapping: "standard", connected: true, axes: [0, 0, 0, 0], buttons };
        window.pad = Object.defineProperty(pad, "timestamp", { get: () => performance.now() });
        navigator.getGamepads = () => [window.pad];
        dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: window.pad }));
      });
      await tab.expect("connected true");
      await page.evaluate(() => (window.pad.buttons[0] = { pressed: true, value: 1 }));
      await tab.expect("a true");
      for (const y of [-0.1, -1]) await page.evaluate((y) => (window.pad.axes[1] = y), y).then(() => tab.frames(2));
      await tab.expect("y 1.0");
      await page.evaluate(() => (window.pad.buttons[7] = { pressed: true, value: 1 }));
      await tab.expect("trigger 1.0");
    },
  ));

test("the picture follows the page's size, and the game and the player can both ask for full screen", () =>
  play(
    scene(
      `if Input.pressed "f" then Window.fullscreen = not Window.fullscreen end
       function S:drawUI(g) say("width", math.floor(g.width)) end`,
      `Camera { background = "#ff8000" }`,
    ),
    async (tab, page) => {
      await page.setViewportSize({ width: 300, height: 400 });
      await tab.expect("width 540");
      await tab.frames(2);
      assert.deepEqual(coarsePicture(await page.screenshot(), 3, 3)[6], [255, 128, 0]);
      for (const toggle of [() => page.keyboard.press("f"), () => page.click("#fullscreen")]) {
        await toggle();
        await page.waitForFunction(() => document.fullscreenElement);
        await toggle();
        await page.waitForFunction(() => !document.fullscreenElement);
      }
    },
  ));

test("a game can capture the mouse, and set the cursor and the icon", () =>
  play(
    {
      "main.lua": scene(
        `if Input.pressed "mouse1" then Window.captureMouse = true end say("moved", Input.mouseDelta.x ~= 0)`,
        `Window { icon = "a.png", cursor = "a.png" }`,
      ),
      "a.png": fs.readFileSync(path.join(REPOSITORY, "tests/lua/fixtures/sheet.png")),
    },
    async (tab, page) => {
      assert.match(await page.getAttribute("link[rel=icon]", "href"), /^data:image\/png/);
      assert.match(await page.$eval("canvas", (canvas) => canvas.style.cursor), /^url\("data:image\/png/);
      await page.mouse.click(100, 100);
      await page.waitForFunction(() => document.pointerLockElement);
      await page.mouse.move(150, 100);
      await tab.expect("moved true");
    },
  ));

// Prints "heard" whenever the game's output turns from silence to sound, and "silent" when it turns back.
function listenToOutput() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (destination) {
    const analyser = connect.call(this, this.context.createAnalyser());
    const samples = new Float32Array(analyser.fftSize);
    let wasHeard = false;
    setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const isHeard = samples.some((sample) => Math.abs(sample) > 0.01);
      if (isHeard !== wasHeard) console.log(isHeard ? "heard" : "silent");
      wasHeard = isHeard;
    }, 10);
    console.log(`sound is ${this.context.state}`);
    return connect.call(this, destination);
  };
}

test("music waits for the first click, and each format is heard", async () => {
  const names = ["pcm.wav", "tone.ogg", "tone.opus", "tone.flac", "tone.mp3"];
  const files = Object.fromEntries(names.map((name) => [name, fs.readFileSync(`${REPOSITORY}/tests/sounds/${name}`)]));
  files["main.lua"] = scene(`if Time.tick == 1 then Audio.playMusic "${names[0]}" end
    if Input.pressed "s" then Audio.stopMusic() end
    for i, name in ipairs { "${names.join('", "')}" } do if Input.pressed(tostring(i)) then Audio.playMusic(name) end end
    say("later", Time.tick > 30)`);
  await browser.withTab({}, async (tab) => {
    await tab.page.addInitScript(listenToOutput);
    await open(tab, pack(makeProject(files)));
    await tab.expect("later true");
    assert(tab.lines.includes("sound is suspended") && !tab.lines.includes("heard"));
    await tab.page.mouse.click(100, 100);
    await tab.expect("heard");
    for (let number = 2; number <= names.length; number++) {
      await tab.page.keyboard.press("s");
      await tab.expect("silent");
      await tab.page.keyboard.press(String(number));
      await tab.expect("heard");
    }
  });
});

test("images of each format look as they do on a desktop", async () => {
  const kinds = ["png", "png8", "png48", "jpg", "gif", "bmp", "tga", "tiff", "webp", "pcx", "ppm"];
  const picture = ["-size", "32x32", "gradient:red-cyan", "-depth", "8"];
  const files = Object.fromEntries(kinds.map((kind) => [kind, execFileSync("convert", [...picture, `${kind}:-`])]));
  files.svg = '<svg width="32" height="32"><circle cx="16" cy="16" r="16" fill="lime"/></svg>';
  const sprite = (image, i) =>
    `GameObject { position = { ${(i % 4) * 2 - 3}, ${(i >> 2) - 1} }, SpriteRenderer { image = "${image}" } }`;
  files["main.lua"] = scene("", `Camera { height = 4 }, ${Object.keys(files).map(sprite)}`);
  const project = makeProject(files);
  assert.equal(perigee([project, "--headless", "--ticks=1", "--screenshot=../a.png"], { cwd: project }).stderr, "");
  await play(files, async (tab, page) => {
    await tab.frames(2);
    const shot = await page.screenshot({ style: "#fullscreen { display: none }" });
    const expected = fs.readFileSync(path.join(project, "../a.png"));
    assert(Math.max(...differences(coarsePicture(shot), coarsePicture(expected))) <= 6);
  });
});

const SAVER = scene(`say("score", (Files.load "deep/ü.sav" or { score = 0 }).score) say("log", Files.read "log.txt")
  if Input.pressed "s" then Files.save("deep/ü.sav", { score = said.score + 1 }) end
  if Input.pressed "l" then Files.append("log.txt", "a") Files.append("log.txt", "b") end`);

// It waits for the writes that have begun, since transactions run in order.
const storedPaths = (page, name) =>
  page.evaluate(
    (name) =>
      new Promise((resolve) => {
        indexedDB.open(`perigee/${name}`, 1).onsuccess = ({ target }) =>
          (target.result.transaction("files").objectStore("files").getAllKeys().onsuccess = ({ target }) =>
            resolve(target.result));
      }),
    name,
  );

test("saves outlast the page, belong to one game, and survive a second tab", async () => {
  const project = makeProject({ "main.lua": SAVER, "log.txt": "packed " });
  const [site, other] = ["Mine", "Other"].map((name) => pack(project, `--name=${name}`));
  await browser.withTab({}, async (tab) => {
    const second = new harness.Tab(await tab.page.context().newPage());
    await open(tab, site);
    await open(second, site);
    await tab.page.keyboard.press("s");
    await tab.expect("score 1");
    await second.page.keyboard.press("l");
    await second.expect("log packed ab");
    assert.deepEqual(await storedPaths(second.page, "Mine"), ["deep/ü.sav", "log.txt"]);
    await tab.page.reload();
    await tab.expect("score 1");
    await tab.expect("log packed ab");
    await tab.page.goto(browser.address(other));
    await tab.expect("score 0");
  });
});

test("a save that was stored in version 1 of the database is read", async () => {
  const site = pack(makeProject({ "main.lua": scene(`say("kept", Files.read "a/b.txt")`) }));
  await browser.withTab({}, async (tab) => {
    await tab.page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await tab.page.goto(`${browser.address(site)}empty`);
    await tab.page.evaluate(
      () =>
        new Promise((onsuccess) => {
          const onupgradeneeded = ({ target }) =>
            target.result.createObjectStore("files").put(new Uint8Array([104, 105]), "a/b.txt");
          Object.assign(indexedDB.open("perigee/game", 1), { onupgradeneeded, onsuccess: () => onsuccess() });
        }),
    );
    await tab.page.goto(browser.address(site));
    await tab.expect("kept hi");
  });
});

test("where storage is forbidden the game plays, and the player is told that a save was not kept", () =>
  browser.withTab({}, async (tab) => {
    await tab.page.addInitScript(() => {
      indexedDB.open = () => {
        throw new DOMException("access is denied", "SecurityError");
      };
    });
    await open(tab, pack(makeProject({ "main.lua": SAVER })));
    assert(await tab.page.isHidden("#warning"));
    await tab.page.keyboard.press("s");
    await tab.expect("score 1");
    assert.match(await tab.page.innerText("#warning"), /did not keep the saved game: access is denied/);
  }));

test("an error shows as text, with its file and line", () =>
  play(scene(`if Input.pressed "e" then error "<b>oh</b> no" end`), async (tab, page) => {
    await page.keyboard.press("e");
    assert.equal(await shownProblem(page), "main.lua:3: <b>oh</b> no");
  }));

test("a game that quits can be played again", () =>
  play(scene(`if Input.pressed "q" then Scene.quit() end`), async (tab, page) => {
    await page.keyboard.press("q");
    assert.equal(await shownProblem(page), "");
    await page.click("#again");
    await tab.expect("running true");
  }));

test("the page says why a game cannot start", async () => {
  const cutShort = (name) => (site) => fs.truncateSync(path.join(site, name), 60);
  const cases = [
    [/^main\.lua:2: /, (site) => fs.cpSync(pack(makeProject({ "main.lua": "\nend" })), site, { recursive: true })],
    [/game's file is damaged/, cutShort("game.pack")],
    [/damaged/, cutShort("perigee.wasm.xz")],
    [/game\.pack could not be downloaded \(status 404\)/, (site) => fs.rmSync(path.join(site, "game.pack"))],
    [/needs WebGL 2/, (site, page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))],
  ];
  for (const [wanted, spoil] of cases) {
    const site = pack(makeProject({ "main.lua": scene("") }));
    const { page } = await browser.newTab();
    await spoil(site, page);
    await page.goto(browser.address(site));
    assert.match(await shownProblem(page), wanted);
    await page.goto(pathToFileURL(path.join(site, "index.html")).href);
    await waitUntil(async () => /Serve its folder/.test(await page.textContent("#message")), "advice about files");
    await page.context().close();
  }
});

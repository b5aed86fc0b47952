// Each example is packed, played with the keys and the mouse, and looked at.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { browserForTests, coarsePicture, differences, EXAMPLES, newFolder, pack, perigee } = require("./harness.js");
const { playBriefly } = require("./playing.js");

const browser = browserForTests();

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

// The clock is stopped, so the first picture is that of the first few ticks on any machine.
function holdClock() {
  const now = performance.now.bind(performance);
  let held = 0;
  performance.now = () => held;
  window.advance = (ms) => (held += ms);
  window.release = () => (performance.now = now);
}

for (const name of fs.readdirSync(EXAMPLES)) {
  test(name, async () => {
    const example = path.join(EXAMPLES, name);
    const folder = newFolder();
    perigee([example, "--headless", "--ticks=2", "--screenshot=desktop.png"], { cwd: folder });
    const desktop = coarsePicture(fs.readFileSync(path.join(folder, "desktop.png")));

    await browser.withTab({ viewport: { width: 480, height: 270 } }, async (tab) => {
      const { page } = tab;
      const look = async () => coarsePicture(await page.screenshot({ style: "#fullscreen { display: none }" }));
      await page.addInitScript(holdClock);
      await page.goto(browser.address(pack(example)));
      await page.waitForSelector("#panel", { state: "hidden" });
      await tab.frames(1);
      await page.evaluate(() => window.advance(40));
      await tab.frames(1);
      const first = await look();
      assert(mean(differences(first, desktop)) < 3, `it is ${mean(differences(first, desktop))} from the desktop's`);

      await page.evaluate(() => window.release());
      await playBriefly(tab, { x: 0, y: 0, width: 480, height: 270 });
      assert.notDeepEqual(await look(), first);
      assert(await page.isHidden("#panel"), await page.textContent("#details"));
    });
  });
}

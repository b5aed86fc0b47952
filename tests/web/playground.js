// Works the playground's page. As a program, it plays each example there, and saves a recording of it in FOLDER.
//
// usage: node playground.js FOLDER
const fs = require("node:fs");
const path = require("node:path");
const { Browser, EXAMPLES, PLAYGROUND, waitUntil } = require("./harness.js");
const { playBriefly } = require("./playing.js");

class Playground {
  constructor(browser, tab) {
    Object.assign(this, { address: browser.address(PLAYGROUND), tab, page: tab.page });
  }

  async open(fragment = "") {
    await this.page.goto(`${this.address}#${fragment}`);
    await this.started();
    return this;
  }

  started() {
    return this.page.waitForSelector("#status", { state: "hidden" });
  }

  async tick() {
    return Number(await this.page.inputValue("#timeline"));
  }

  async output(wanted) {
    let text;
    const what = () => `${wanted} in:\n${text}`;
    return waitUntil(async () => (text = await this.page.textContent("#output")).match(wanted), what);
  }

  async saveRecording(file) {
    const download = this.page.waitForEvent("download");
    await this.page.click("#menu summary");
    await this.page.click("#save-recording");
    await (await download).saveAs(file);
  }
}

async function main(folder) {
  const browser = await new Browser().start();
  try {
    await browser.withTab({ viewport: { width: 580, height: 400 } }, async (tab) => {
      for (const name of fs.readdirSync(EXAMPLES)) {
        await tab.page.goto("about:blank");
        const playground = await new Playground(browser, tab).open(`example=${name}`);
        await playBriefly(tab, await tab.page.locator("iframe").boundingBox());
        await tab.page.click("#pause");
        await playground.saveRecording(path.join(folder, `${name}.rec`));
      }
    });
  } finally {
    await browser.stop();
  }
}

module.exports = { Playground };
if (require.main === module) main(process.argv[2]);

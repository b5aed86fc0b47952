// Runs a command of perigee that needs no window, in Chromium, with the runtime that games are packed with.
//
// usage: node command.js ARGUMENT...
// An argument that is an absolute path is copied into the page's file system first, with its folder if it is a script.
const fs = require("node:fs");
const path = require("node:path");
const { Browser, newFolder, RUNTIME } = require("./harness.js");

function filesIn(place) {
  if (fs.statSync(place).isFile()) return [[place, fs.readFileSync(place, "base64")]];
  return fs.readdirSync(place).flatMap((name) => filesIn(path.join(place, name)));
}

let site;

// Returns the exit status and the two outputs.
async function runCommand(browser, args) {
  if (!site) {
    fs.cpSync(RUNTIME, (site = newFolder()), { recursive: true });
    fs.writeFileSync(path.join(site, "index.html"), '<link rel="icon" href="data:,"><canvas id="canvas"></canvas>');
  }
  const named = args.filter((argument) => path.isAbsolute(argument));
  const places = new Set(named.map((file) => (file.endsWith(".lua") ? path.dirname(file) : file)));
  const request = JSON.stringify({ args, files: [...places].flatMap(filesIn) });
  return browser.withTab({}, async ({ page }) => {
    await page.goto(browser.address(site));
    return page.evaluate(async (request) => {
      const { args, files } = JSON.parse(request);
      const { compileRuntime, createRuntime } = await import("./runtime.js");
      const outcome = { stdout: "", stderr: "" };
      const runtime = await createRuntime(await compileRuntime(() => {}), document.querySelector("canvas"), {
        onOutput: (line, isError) => (outcome[isError ? "stderr" : "stdout"] += `${line}\n`),
        onEnd: (problem) => (outcome.status = problem ? 1 : 0),
      });
      for (const [name, text] of files) runtime.write(name, Uint8Array.fromBase64(text));
      outcome.status = runtime.run(args) ?? outcome.status;
      return outcome;
    }, request);
  });
}

async function main() {
  const browser = await new Browser().start();
  const { stdout, stderr, status } = await runCommand(browser, process.argv.slice(2)).finally(() => browser.stop());
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
}

module.exports = { runCommand };
if (require.main === module) main();

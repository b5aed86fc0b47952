// Makes the playground, a folder for any static host. `./dev playground` gives it the folders.
//
// usage: node build_playground.js NODE_MODULES WEB_RUNTIME OUTPUT
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const [modules, runtime, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const source = fileURLToPath(new URL("playground", import.meta.url));
const examples = path.join(source, "../../examples");

/**
 * Leaves out tests, and what playing the example has saved.
 * @param {string} name
 * @param {string} folder
 * @returns {[name: string, paths: string[]]}
 */
function copyExample(name, folder) {
  const paths = fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => !/(^|\/)\.|_test\.lua$|\.sav$/.test(file) && fs.statSync(path.join(folder, file)).isFile())
    .sort();
  for (const file of paths) fs.cpSync(path.join(folder, file), path.join(output, "examples", name, file));
  return [name, paths];
}

/** @returns {string} The licence notices of the packages that have been bundled. */
function bundle() {
  /** @type {typeof import("esbuild")} */
  const esbuild = createRequire(`${modules}/`)("esbuild");
  const { metafile } = esbuild.buildSync({
    entryPoints: ["playground.js", "frame.js"].map((name) => path.join(source, name)),
    absWorkingDir: modules,
    nodePaths: [modules],
    outdir: output,
    format: "esm",
    bundle: true,
    minify: true,
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap((input) => input.match(/^(@[^/]+\/)?[^./][^/]*/)?.[0] ?? []);
  return [...new Set(packages)]
    .map((name) => `\n== ${name} ==\n\n${fs.readFileSync(path.join(modules, name, "LICENSE"), "utf8")}`)
    .join("");
}

fs.rmSync(output, { recursive: true, force: true });
for (const name of ["perigee.js", "perigee.wasm.xz", "unxz.wasm", "player.css", "licenses.txt"]) {
  fs.cpSync(path.join(runtime, name), path.join(output, name));
}
for (const name of ["frame.html", "playground.css"]) fs.cpSync(path.join(source, name), path.join(output, name));
const { size } = fs.statSync(path.join(runtime, "perigee.wasm.xz"));
const page = fs.readFileSync(path.join(source, "index.html"), "utf8");
fs.writeFileSync(path.join(output, "index.html"), page.replace("{{bytes}}", String(size)));
fs.appendFileSync(path.join(output, "licenses.txt"), bundle());

const listed = [
  copyExample("welcome", path.join(source, "welcome")),
  ...fs.readdirSync(examples).map((name) => copyExample(name, path.join(examples, name))),
];
fs.writeFileSync(path.join(output, "examples.json"), JSON.stringify(listed));

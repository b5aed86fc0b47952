// Runs the extension against a stand-in for VS Code's API, and the adapter as the extension would start it.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { compileFunction } = require("node:vm");
const { NO_DISPLAY, PERIGEE, Project } = require("./harness");

const EXTENSION = path.join(__dirname, "../../scripts/vscode");
const manifest = JSON.parse(fs.readFileSync(path.join(EXTENSION, "package.json"), "utf8"));
const [declared] = manifest.contributes.debuggers;

// Gives what the extension registers for the type of debugger that it declares.
function activate(executable = PERIGEE) {
  const registered = {};
  const register = (type, provider) => type === declared.type && Object.assign(registered, provider);
  const vscode = {
    DebugAdapterExecutable: function (command, args, options) {
      Object.assign(this, { command, args, options });
    },
    debug: { registerDebugAdapterDescriptorFactory: register, registerDebugConfigurationProvider: register },
    workspace: {
      getConfiguration: (section) => ({ get: (key) => `${section}.${key}` === "perigee.path" && executable }),
    },
  };
  const loaded = {};
  compileFunction(fs.readFileSync(path.join(EXTENSION, manifest.main), "utf8"), ["require", "module"])(
    (name) => (name === "vscode" ? vscode : require(name)),
    loaded,
  );
  loaded.exports.activate({ subscriptions: [] });
  return registered;
}

test("the extension starts the adapter, even beside a game in a folder named debug", async (t) => {
  const game = new Project(t, { "debug/main.lua": "return Scene {}" });
  const { command, args, options } = activate().createDebugAdapterDescriptor({
    workspaceFolder: { uri: { fsPath: game.folder } },
  });
  assert.equal(options.cwd, game.folder);
  const adapter = spawn(command, args, { ...options, env: NO_DISPLAY });
  const request = JSON.stringify({ seq: 1, type: "request", command: "initialize" });
  adapter.stdin.end(`Content-Length: ${request.length}\r\n\r\n${request}`);
  assert.match(String(await once(adapter.stdout, "data")), /^Content-Length: /);
  assert.deepEqual(await once(adapter, "exit"), [0, null]);
});

test("the extension says so if there is no such executable", () => {
  assert.throws(() => activate("/no/such/perigee").createDebugAdapterDescriptor({}), /perigee.path/);
});

test("a new project's launch configuration debugs it, and is what the extension uses when there is none", async (t) => {
  const game = new Project(t, {});
  game.call(["new", "."]);
  const { configurations } = JSON.parse(game.read(".vscode/launch.json"));
  const keys = ["type", "request", "name", ...Object.keys(declared.configurationAttributes.launch.properties)];
  for (const configuration of configurations) {
    assert.equal(configuration.type, declared.type);
    assert.deepEqual(
      Object.keys(configuration).filter((key) => !keys.includes(key)),
      [],
    );
  }
  assert.deepEqual(activate().resolveDebugConfiguration({}, {}), configurations[0]);
  const program = configurations[0].program.replace("${workspaceFolder}", game.folder);
  const adapter = await game.debug({ program, stopOnEntry: true });
  assert.equal((await adapter.stopped("entry")).frame.source.path, game.path("main.lua"));
});

test("a new project keeps a launch configuration that is already there", (t) => {
  const game = new Project(t, { ".vscode/launch.json": "mine" });
  game.call(["new", "."]);
  assert.equal(game.read(".vscode/launch.json"), "mine");
  assert.match(game.read("main.lua"), /Scene/);
});

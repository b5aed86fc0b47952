// Drives `perigee debug` with VS Code's own test client. PERIGEE in the environment names the executable.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const PERIGEE = path.resolve(process.env.PERIGEE);
// Only a failing test waits this long, so it can allow for sanitizers on a busy machine.
const PATIENCE_MS = 60000;
const THREAD = { threadId: 1 };

const NO_DISPLAY = { ...process.env };
for (const name of ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"]) delete NO_DISPLAY[name];

async function waitUntil(condition, what) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    assert.ok(Date.now() < deadline, `waited in vain for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

// A folder with a game. A line of a script is found by a comment at its end, such as `--@hit`.
class Project {
  constructor(t, files) {
    this.t = t;
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "my gäme ")));
    t.after(() => fs.rmSync(this.folder, { recursive: true }));
    for (const [name, text] of Object.entries(typeof files === "string" ? { "main.lua": files } : files)) {
      this.write(name, text);
    }
  }

  path(name) {
    return path.join(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(".unfinished"), text);
    fs.renameSync(this.path(".unfinished"), this.path(name));
  }

  line(mark, name = "main.lua") {
    const index = this.read(name)
      .split(/\r?\n/)
      .findIndex((line) => line.endsWith(`--@${mark}`));
    assert.ok(index >= 0, `${name} has no line marked ${mark}`);
    return index + 1;
  }

  // Runs perigee to its end, which must be with that status.
  call(args, status = 0) {
    const options = { cwd: this.folder, env: NO_DISPLAY, encoding: "utf8", input: "", timeout: PATIENCE_MS };
    const done = spawnSync(PERIGEE, args, options);
    assert.equal(done.status, status, done.stdout + done.stderr);
    return done;
  }

  async adapter(env = NO_DISPLAY) {
    const adapter = new Adapter(this, env);
    await adapter.start();
    return adapter;
  }

  // Launches the game headless, after setting breakpoints. Each is a mark, or has one as `at`.
  async debug({ breakpoints = [], args = [], env, ...launch } = {}) {
    const adapter = await this.adapter(env);
    await adapter.initializeRequest();
    const timeout = args.includes("--timeout") ? [] : ["--timeout", "60"];
    await adapter.launchRequest({ program: ".", headless: true, args: [...timeout, ...args], ...launch });
    if (breakpoints.length > 0) await adapter.setBreakpoints(breakpoints);
    await adapter.configurationDoneRequest();
    return adapter;
  }
}

class Adapter extends DebugClient {
  constructor(project, env) {
    super(PERIGEE, "debug", "perigee", { cwd: project.folder, env });
    this.project = project;
    this.defaultTimeout = PATIENCE_MS;
    this.events = [];
    this.output = { stdout: "", stderr: "", console: "" };
    this.on("output", ({ body }) => (this.output[body.category] += body.output));
    for (const name of ["stopped", "exited", "terminated", "breakpoint", "invalidated"]) {
      this.on(name, (event) => this.events.push(event));
    }
  }

  async start() {
    await super.start();
    this.process = this._adapterProcess;
    this.ownErrors = "";
    this.process.stderr.on("data", (text) => (this.ownErrors += text));
    this.process.stdin.on("error", () => {}); // Some tests write to an adapter that has already gone.
    this.closed = once(this.process, "close");
    this.closed.then(() => (this.isClosed = true));
    this.project.t.after(() => this.leave());
  }

  // A sanitizer's report shows as a failing exit status.
  async leave() {
    if (this.isClosed) return;
    this.disconnectRequest().catch(() => {});
    assert.deepEqual(await this.exit(), [0, null], this.ownErrors);
  }

  // Gives the exit status and the signal.
  async exit() {
    try {
      await waitUntil(() => this.isClosed, "the adapter to exit");
    } finally {
      this.process.kill("SIGKILL");
    }
    return this.closed;
  }

  async ask(command, args) {
    const died = this.closed.then(() => assert.fail(`the adapter died during ${command}: ${this.ownErrors}`));
    return (await Promise.race([this.send(command, args), died])).body;
  }

  // Takes the earliest event of that name that has not been taken.
  async event(name) {
    const find = () => this.events.find(({ event }) => event === name);
    const hasEnded = () => this.isClosed || this.events.some(({ event }) => event === "terminated");
    await waitUntil(() => find() || hasEnded(), `the event ${name}`);
    const found = find();
    assert.ok(found, `the game ended with no event ${name}: ${this.output.stderr}${this.ownErrors}`);
    this.events.splice(this.events.indexOf(found), 1);
    return found.body;
  }

  async printed(text, category = "stdout") {
    await waitUntil(() => this.output[category].includes(text), `${text} in ${category}`);
  }

  async setBreakpoints(breakpoints, name = "main.lua") {
    const placed = breakpoints.map((given) => {
      const { at, ...rest } = typeof given === "string" ? { at: given } : given;
      return at ? { line: this.project.line(at, name), ...rest } : rest;
    });
    const source = { path: this.project.path(name) };
    return (await this.ask("setBreakpoints", { source, breakpoints: placed })).breakpoints;
  }

  async frames() {
    return (await this.ask("stackTrace", THREAD)).stackFrames;
  }

  // Waits for a stop, which must have that reason and be at that mark.
  async stopped(reason, mark, name = "main.lua") {
    const stop = await this.event("stopped");
    const [frame] = await this.frames();
    const expected = mark ? { reason, file: name, line: this.project.line(mark, name) } : { reason };
    const actual = mark ? { reason: stop.reason, file: frame.source?.name, line: frame.line } : { reason: stop.reason };
    assert.deepEqual(actual, expected, `at ${mark}: ${JSON.stringify({ actual, expected })}`);
    return { ...stop, frame };
  }

  async go(command, reason, mark, name) {
    await this.ask(command, THREAD);
    return this.stopped(reason, mark, name);
  }

  // Makes a step for each mark, which must end there.
  async steps(command, ...marks) {
    for (const mark of marks) await this.go(command, "step", mark);
  }

  async evaluate(expression, context = "watch", frameId = 1) {
    return (await this.ask("evaluate", { expression, context, frameId })).result;
  }

  // Follows a scope's name, and then the names of variables. Gives the last one.
  async find(scopeName, ...names) {
    const { scopes } = await this.ask("scopes", { frameId: 1 });
    let found = scopes.find(({ name }) => name === scopeName);
    for (const wanted of names) {
      const { variables } = await this.ask("variables", { variablesReference: found.variablesReference });
      found = variables.find(({ name }) => name === wanted);
      assert.ok(found, `${wanted} is not among ${variables.map(({ name }) => name)}`);
    }
    return found;
  }

  // The children of such a path, as an object of their values.
  async values(...names) {
    const { variablesReference } = await this.find(...names);
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  async set(names, value) {
    const { variablesReference } = await this.find(...names.slice(0, -1));
    return (await this.ask("setVariable", { variablesReference, name: names.at(-1), value })).value;
  }

  // Sets one data breakpoint, on such a path or on an expression.
  async watch(what, options = {}) {
    const args = Array.isArray(what)
      ? { variablesReference: (await this.find(...what.slice(0, -1))).variablesReference, name: what.at(-1) }
      : { name: what, frameId: 1 };
    const { dataId, description } = await this.ask("dataBreakpointInfo", args);
    assert.ok(dataId, description);
    const { breakpoints } = await this.ask("setDataBreakpoints", { breakpoints: [{ dataId, ...options }] });
    assert.ok(breakpoints[0].verified);
    return breakpoints[0].id;
  }

  // Clears the breakpoints, and lets the game run to its end. Gives its exit status.
  async runOut() {
    await this.setBreakpoints([]);
    await this.ask("setDataBreakpoints", { breakpoints: [] });
    await this.ask("continue", THREAD);
    return this.exitCode();
  }

  async exitCode() {
    const { exitCode } = await this.event("exited");
    assert.deepEqual(
      this.events.filter(({ event }) => event === "stopped"),
      [],
    );
    return exitCode;
  }
}

// The check for assert.rejects that an error response gives that reason.
const refusal = (pattern) => (error) => {
  assert.match(error.message, pattern);
  return true;
};

module.exports = { NO_DISPLAY, PERIGEE, Project, THREAD, refusal, waitUntil };

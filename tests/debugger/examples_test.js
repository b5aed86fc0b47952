// Uses the debugger at random on the examples. PERIGEE_DEBUGGER_SEEDS sets how many seeds each gets.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Project, THREAD } = require("./harness");

const EXAMPLES = path.join(__dirname, "../../scripts/examples");
const SEEDS = Number(process.env.PERIGEE_DEBUGGER_SEEDS ?? 1);
const ACTIONS = 25;
const RUN = ["--ticks", "40", "--hash", "--threads", "1"];
const MOVES = [
  "continue",
  "continue",
  "next",
  "stepIn",
  "stepIn",
  "stepOut",
  "stepBack",
  "stepBack",
  "reverseContinue",
];

// Gives a function that picks one item of a list.
function picker(seed) {
  let state = seed * 7919 + 1;
  return (list) => list[(state = (state * 48271) % 2147483647) % list.length];
}

// Opens variables down a random path, and now and then watches the last.
async function browse(adapter, pick, frame) {
  let parent = pick((await adapter.ask("scopes", { frameId: frame.id })).scopes);
  for (let depth = 0; depth < 4 && parent.variablesReference; depth++) {
    const { variablesReference } = parent;
    const { variables } = await adapter.ask("variables", { variablesReference });
    if (variables.length === 0) return;
    parent = pick(variables);
    if (!pick([true, false, false])) continue;
    const { dataId } = await adapter.ask("dataBreakpointInfo", { variablesReference, name: parent.name });
    await adapter.ask("setDataBreakpoints", { breakpoints: dataId ? [{ dataId }] : [] });
  }
}

// Returns false once the game has ended.
async function move(adapter, command) {
  await adapter.ask(command, THREAD);
  return adapter.event("stopped").then(
    () => true,
    () => false,
  );
}

async function wander(adapter, pick) {
  for (let action = 0; action < ACTIONS; action++) {
    const frame = pick(await adapter.frames());
    await browse(adapter, pick, frame);
    if (frame.source) {
      const breakpoints = [{ line: frame.line, hitCondition: pick(["", "% 3"]) }];
      await adapter.ask("setBreakpoints", { source: frame.source, breakpoints });
    }
    if (!(await move(adapter, pick(MOVES)))) return;
  }
  await adapter.ask("setDataBreakpoints", { breakpoints: [] });
  for (const name of fs.readdirSync(adapter.project.folder, { recursive: true })) {
    if (name.endsWith(".lua")) await adapter.setBreakpoints([], name);
  }
  await adapter.ask("continue", THREAD);
}

for (const example of ["car", "marbles", "platformer"]) {
  for (let seed = 0; seed < SEEDS; seed++) {
    test(`${example} ends with its usual hash, and replays, after seed ${seed}`, async (t) => {
      const game = new Project(t, {});
      fs.cpSync(path.join(EXAMPLES, example), game.folder, { recursive: true });
      const hash = game
        .call(["run", ".", "--headless", ...RUN])
        .stdout.split("\n")
        .at(-2);
      const adapter = await game.debug({ args: [...RUN, "--record", "run.rec"], stopOnEntry: true });
      await adapter.stopped("entry");
      await adapter.watch("Time.tick", { condition: "Time.tick == 10" });
      await adapter.go("continue", "data breakpoint");
      await adapter.go("stepIn", "step");
      await wander(adapter, picker(seed));
      assert.equal(await adapter.exitCode(), 0, adapter.output.stderr);
      assert.equal(adapter.output.stdout.split("\n").at(-2), hash);
      assert.match(
        game.call(["replay", "run.rec", "--headless"]).stderr,
        /40 ticks replayed; checkpoints that match: 1 of 1/,
      );
    });
  }
}

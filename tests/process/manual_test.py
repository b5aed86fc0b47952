"""The manual's samples run and its links lead somewhere. docs/contributing.md says how a sample gets its context."""

import os
import re
import shutil
from collections import Counter

from harness import REPOSITORY, ProjectTest

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)

FIXTURES = REPOSITORY / "tests/lua/fixtures"
ASSETS = {
    "png": FIXTURES / "sheet.png",
    "json": FIXTURES / "hero.json",
    "wav": FIXTURES / "tone.wav",
    "ogg": FIXTURES / "tone.ogg",
    "ttf": os.environ["PERIGEE_FONT"],
}
MAPS = {
    "tmx": '<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="ground">'
    '<object id="1" type="coin" x="4" y="4"/></objectgroup></map>',
    "ldtk": (FIXTURES / "maps/world.ldtk").read_text(),
}

SCRIPT_SCENE = """local Sample = Component {}
function Sample:%s
%s
print "ran"
end
return Scene {
  GameObject { name = "ground", position = { 0, -1 }, BoxCollider2D {} },
  GameObject { Rigidbody2D {}, CircleCollider2D {}, SpriteRenderer { image = "hero.png", grid = { 4, 2 } }, Sample {} },
}"""

# Gives a meaning to the names that the tables of coming-from.md use.
CALL_SCENE = """local Sample = Component {}
local Bullet = Prefab(function(x, y) return GameObject { position = { x, y } } end)
local x, y, origin, direction, distance, center, radius = 1, 2, { 0, 0 }, { 1, 0 }, 5, { 0, 0 }, 1
function Sample:fire() end
function Sample:drawUI(g)
  local object, rb = self.gameObject, self:getComponent(Rigidbody2D)
  %s
  print "ran"
end
return Scene { GameObject { Rigidbody2D {}, Sample {} } }"""

TUTORIAL_PLAYER = """
  local function labels()
    local list = {}
    for i, widget in ipairs(t:widgets()) do list[i] = widget.label end
    return table.concat(list, ", ")
  end
  local function rollTo(x)
    local ball = Scene.find "player"
    local body = ball:getComponent(Rigidbody2D)
    for _ = 1, 480 do
      t:release("left", "right")
      t:hold(ball.position.x + body.velocity.x / 2 < x and "right" or "left")
      t:step()
    end
    t:release("left", "right")
  end
  local function jump()
    t:press "space"
    t:step(120)
  end
  local function winAfter(idleTicks)
    t:click "Play"
    t:step(idleTicks)
    rollTo(8.5)
    jump()
    rollTo(14.5)
    jump()
    rollTo(18.5)
    local score = Scene.getSystem(require "score")
    t:equal(score.left, 0)
    t:contains(labels(), "You win!")
    local time = score.time
    t:click "Back to the menu"
    t:step()
    return time
  end
  local function assertBest(time)
    t:equal(Files.load "saves/best.sav", { time = time })
    t:equal(labels(), ("Coin Roller, Play, Quit, Best: %.1f s"):format(time))
  end"""

# For the pages that promise more than a game that runs. Each entry of a list is played by a process of its own.
PLAY_THROUGHS = {
    "README.md": [
        """
  t:step(120)
  t:contains(t:output(), "hit ground")
  t:press "space"
  t:step(30)
  t:between(Scene.find("ball").position.y, 2, 2.5)"""
    ],
    "tutorial.md": [
        f"""{TUTORIAL_PLAYER}
  t:step(60)
  t:equal(labels(), "Coin Roller, Play, Quit")
  t:equal(Scene.getSystem(require "score").time, 0)
  assertBest(winAfter(120))""",
        f"""{TUTORIAL_PLAYER}
  local saved = Files.load("saves/best.sav").time
  t:step()
  assertBest(saved)
  t:that(winAfter(240) > saved)
  assertBest(saved)
  local faster = winAfter(0)
  t:that(faster < saved)
  assertBest(faster)
  t:press "enter"
  t:step(2)
  t:that(not Time.paused)
  t:press "escape"
  t:click "Quit"
  t:equal(t:exitCode(), 0)""",
    ],
}


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them: a heading that comes again is numbered."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{number}" if number else name for name, count in counts.items() for number in range(count)}


def links_of(page):
    """Each link within the repository, as the file that it leads to and the anchor there, which may be empty."""
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


class Manual(ProjectTest):
    def supply_assets(self, code):
        for name, kind in re.findall(r'"([\w/]+\.(png|json|wav|ogg|ttf))"', code):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ASSETS[kind], self.folder / name)
            if kind == "json":
                shutil.copy(ASSETS["png"], (self.folder / name).with_name("sheet.png"))
        for name in re.findall(r'map = "(.*?)"', code):
            self.write(name, MAPS[name.rpartition(".")[2]])
            shutil.copy(FIXTURES / "maps/sheet.png", self.folder)

    def play(self, scene):
        done = self.call("run", scene, "--headless", "--ticks", "30")
        self.assertEqual(done.stderr, "")
        return done.stdout

    def play_fragment(self, scene):
        self.supply_assets(scene)
        self.write("fragment.lua", scene)
        output = self.play("fragment.lua")
        (self.folder / "fragment.lua").unlink()
        return output

    def edit_main(self, diff):
        old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] == sign) for sign in "-+")
        main = (self.folder / "main.lua").read_text(encoding="utf-8")
        self.assertIn(old, main)
        self.write("main.lua", main.replace(old, new))

    def take_sample(self, code):
        """Plays a fragment, or writes a file and returns its name."""
        if file := re.match(r"-- (\S+\.lua)\n", code):
            self.supply_assets(code)
            self.write(file[1], code)
            return file[1]
        if callback := re.match(r"-- In a script's (\w+\(.*\))\n", code):
            self.assertIn("ran\n", self.play_fragment(SCRIPT_SCENE % (callback[1], code)))
        else:
            self.assertTrue(code.startswith("-- In a Scene\n"), f"its first line must say where this goes:\n{code}")
            self.play_fragment(f"return Scene {{\n{code}}}")
        return None

    def take_shader(self, code):
        name = re.match(r"// (\S+\.glsl)\n", code)[1]
        self.write(name, code)
        self.write("shaded.lua", f'return Scene {{ Camera {{ effects = {{ Shader "{name}" }} }} }}')
        self.call("run", "shaded.lua", "--headless", "--ticks=1", "--screenshot=shaded.png")

    def follow_section(self, section):
        files = []
        for language, code in BLOCK.findall(section):
            if language == "diff":
                self.edit_main(code)
                files.append("main.lua")
            elif language == "glsl":
                self.take_shader(code)
            elif language == "lua" and (name := self.take_sample(code)):
                files.append(name)
        for name in dict.fromkeys(files):
            if name.endswith("_test.lua"):
                self.call("test", name)
            elif os.path.basename(name) == "main.lua":
                self.call("check", name)
                self.play(name)
            else:
                self.play_fragment(f'dofile "{name}" return Scene {{}}')

    def test_samples_run(self):
        scratch = self.folder
        for page in PAGES:
            with self.subTest(page.name):
                self.folder = scratch / page.stem
                for section in page.read_text(encoding="utf-8").split("\n## "):
                    self.follow_section(section)
                for steps in PLAY_THROUGHS.get(page.name, []):
                    self.write("play_test.lua", f'test("plays", function(t) t:load "main.lua" {steps} end)')
                    # A later play-through finds what an earlier one saved.
                    self.assertIn("1 passed, 0 failed", self.call("test", "play_test.lua", "--write-files").stdout)

    def test_the_calls_that_are_compared_with_other_engines_run(self):
        self.write("level2.lua", "return Scene {}")
        shutil.copy(FIXTURES / "tint.glsl", self.folder / "ripple.glsl")
        page = (REPOSITORY / "docs/coming-from.md").read_text(encoding="utf-8")
        callbacks, calls = (
            [
                code
                for cell in re.findall(r"\| ([^|]*) \|$", part, re.MULTILINE)
                for code in re.findall(r"`(.*?)`", cell)
            ]
            for part in page.split("\n## Callbacks\n")[1].split("\n## ", 1)
        )
        definitions = (REPOSITORY / "docs/api.md").read_text(encoding="utf-8")
        self.assertTrue(callbacks and calls)
        for callback in callbacks:
            self.assertIn(f"| `{callback.partition('(')[0]}` | `fun(self: Script", definitions)
        for call in calls:
            with self.subTest(call):
                statement = call if re.match(r"[\w.]+ = ", call) else f"local _ = {call}"
                self.assertIn("ran\n", self.play_fragment(CALL_SCENE % statement))

    def test_c_samples_are_quoted_from_their_files(self):
        for page in PAGES:
            for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
                if language == "c":
                    path, quotation = code.removeprefix("// ").split("\n", 1)
                    self.assertIn(quotation, (REPOSITORY / path).read_text(encoding="utf-8"))

    def test_links_resolve(self):
        anchors = {page: anchors_of(page) for page in PAGES}
        broken = [
            f"{page.name}: {target.name}#{anchor}"
            for page in PAGES
            for target, anchor in links_of(page)
            if not target.exists() or (anchor and anchor not in anchors.get(target, ()))
        ]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page_and_every_image_is_shown(self):
        self.assertEqual(set(PAGES[1:]) - {target for target, _ in links_of(PAGES[0])}, set())
        linked = {target for page in PAGES for target, _ in links_of(page)}
        self.assertEqual(set((REPOSITORY / "docs/images").iterdir()) - linked, set())

    def test_help_and_the_manual_list_the_same_flags(self):
        manual = (REPOSITORY / "docs/command-line.md").read_text(encoding="utf-8")
        documented = set(re.findall(r"^\| `(--[\w-]+)", manual, re.MULTILINE))
        for arguments in (["--help"], ["-h"], ["run", "--help"], ["test", "--help"]):
            listed = re.findall(r"^  (--[\w-]+)", self.call(*arguments).stdout, re.MULTILINE)
            self.assertEqual(set(listed), documented)

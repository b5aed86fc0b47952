"""The definitions describe everything, their defaults and ranges are true, and docs/api.md is what they generate."""

import re
import shutil
import sys

from harness import REPOSITORY, ProjectTest

sys.path.append(str(REPOSITORY / "scripts"))
from make_reference import DEFINITIONS, REFERENCE, read_definitions, render, undescribed

BARE = """---@meta

---@class Bell
---@field ring fun(self: Bell, times: integer): boolean
---@field size number Read-only.
---@field pitch number In hertz.
Bell = {}

---@param force number In newtons.
function Bell:strike(force) end

---@param seconds number How long.
function pause(seconds) end
"""

INCOMPLETE = """---@meta

---@class Bell.Properties
---The pitch.
---Unit: Hz. Default: `440`. Range: 20 to 2e4.
---@field pitch number
---@field size vec2 The size. Unit: m. Default: `{ 1, 1 }`.
---@field muted boolean Whether it is silent.
"""

NUMERIC = re.compile(r"(number|integer|vec[23](\|number)?|Bounds(3D)?|RandomRange|\[\w+(, \w+)+\])(\[\])*\??")
LITERAL = re.compile(r"`([^`]*)`")
NUMBER = r"(-?\d[\d.e-]*|`[^`]*math[^`]*`)"
CHECKABLE_RANGE = re.compile(rf"{NUMBER} (?:to {NUMBER}|or more)(?:, clamped)?")


def all_fields(sections, name):
    """With those that are inherited, unless the class declares them again."""
    fields = {}
    for parent in sections[name].parents:
        fields |= all_fields(sections, parent)
    return fields | {value.name: value for value in sections[name].fields}


def settable(fields):
    return [value for value in fields if not value.text.startswith("Read-only")]


def properties(definitions):
    """Each settable property of each type that can be described, such as ("Rigidbody2D", its mass)."""
    sections = {section.name: section for section in definitions}
    source = "".join(path.read_text(encoding="utf-8") for path in sorted(DEFINITIONS.glob("*.lua")))
    types = [name for name in re.findall(r"@class \(partial\) (\w+)\.Options", source) if name in sections]
    return [(name, value) for name in types for value in settable(all_fields(sections, name).values())]


def incomplete(owned_values):
    """The names of the properties that lack a default, or that are numeric and lack a range."""
    return [
        f"{owner}.{value.name}"
        for owner, value in owned_values
        if (value.described and "Default" not in value.facts)
        or (NUMERIC.fullmatch(value.type) and "Range" not in value.facts)
    ]


def lua_facts(value):
    """The value's type and what can be checked about it, as the fields of a Lua table."""
    fields = [f"name = {value.name!r}", f"type = {value.type.rstrip('?')!r}", f"described = {value.described}".lower()]
    if default := LITERAL.fullmatch(value.facts.get("Default", "")):
        fields.append(f"default = {{ {default[1]} }}")
    elif value.described and "must give" not in value.facts["Default"]:
        fields.append("computed = true")
    if limits := CHECKABLE_RANGE.fullmatch(value.facts.get("Range", "")):
        fields += [f"{end} = {limit.strip('`')}" for end, limit in zip(("low", "high"), limits.groups()) if limit]
        fields += ["clamped = true"] * limits[0].endswith("clamped")
    else:
        assert re.fullmatch(r"|1 to (the number of \w+|`\w+`)", value.facts.get("Range", "")), f"bad range: {value}"
    return ", ".join(fields)


class StatedFacts(ProjectTest):
    """stated_facts.lua tries each statement of the definitions on the running program."""

    def check(self, calls, status=0):
        shutil.copy(REPOSITORY / "tests/process/stated_facts.lua", self.folder)
        for fixture in ("sheet.png", "tone.wav"):
            shutil.copy(REPOSITORY / "tests/lua/fixtures" / fixture, self.folder)
        self.write("facts_test.lua", "\n".join(['local check = require "stated_facts"', *calls]))
        done = self.call("test", "facts_test.lua", status=status)
        return done.stdout + done.stderr

    def test_every_property_states_its_default_and_range(self):
        self.assertEqual(incomplete(properties(read_definitions())), [])

    def test_a_missing_default_or_range_is_noticed(self):
        self.write("audio.lua", INCOMPLETE)
        [bell] = read_definitions(self.folder)
        self.assertEqual(incomplete(("Bell", value) for value in bell.fields), ["Bell.size", "Bell.muted"])

    def test_properties(self):
        calls = [
            f"check.property({owner!r}, {{ {lua_facts(value)} }})"
            for owner, value in properties(read_definitions())
            if value.facts
        ]
        self.assertIn(f"\n{len(calls)} passed, 0 failed", self.check(calls))

    def test_options(self):
        tables = (
            "SoundOptions",
            "MusicOptions",
            "StopOptions",
            "Sound",
            "Timer",
            "TimerOptions",
            "TweenOptions",
            "Style",
            "ParticleOptions",
            "LinkOptions",
            "TilemapEntry",
        )
        options = [
            (section.name, value)
            for section in read_definitions()
            if section.name in tables
            for value in section.fields
        ]
        self.assertEqual(incomplete(options), [])
        calls = [
            f"check.option({owner!r}, {{ {facts} }})"
            for owner, value in options
            if "low = " in (facts := lua_facts(value))
        ]
        self.assertIn(f"\n{len(calls)} passed, 0 failed", self.check(calls))

    def test_arguments(self):
        calls = []
        for function in (function for section in read_definitions() for function in section.functions):
            parameters = ", ".join(f"{{ {lua_facts(value)} }}" for value in function.parameters)
            calls += [f"check.arguments({function.name!r}, {{ {parameters} }})"] * ("low = " in parameters)
        self.assertIn(f"\n{len(calls)} passed, 0 failed", self.check(calls))

    def test_false_statements_are_noticed(self):
        claims = [
            "default = { 0.6 }",
            "computed = true",
            "low = 0",
            "low = 1e-3",
            "low = 1e-4, high = 1e5",
            "low = 1e-4, high = 1e6",
            "low = 1e-4, clamped = true",
        ]
        radius = 'name = "radius", type = "number", described = true'
        calls = [f'check.property("CircleCollider2D", {{ {radius}, {claim} }})' for claim in claims]
        self.assertIn(f"\n0 passed, {len(claims)} failed", self.check(calls, status=1))


class Reference(ProjectTest):
    def test_everything_has_a_description(self):
        self.assertEqual(undescribed(read_definitions()), [])

    def test_a_missing_description_is_noticed(self):
        self.write("audio.lua", BARE)
        missing = undescribed(read_definitions(self.folder))
        self.assertEqual(missing, ["Bell", "pause", "Bell.ring", "Bell.size", "Bell:strike"])

    def test_the_page_is_up_to_date(self):
        is_current = REFERENCE.read_text(encoding="utf-8") == render(read_definitions())
        self.assertTrue(is_current, "docs/api.md is stale: run ./dev reference")

    def test_the_methods_of_a_test_are_those_defined(self):
        """unit/bindings/definitions_test compares all that exists outside `perigee test`."""
        self.write("a_test.lua", 'test("a", function(t) for name in pairs(t) do print("Test:" .. name) end end)')
        live = {line for line in self.call("test").stdout.splitlines() if line.startswith("Test:")}
        [defined] = [section.functions for section in read_definitions() if section.name == "Test"]
        self.assertEqual(live, {function.name for function in defined})

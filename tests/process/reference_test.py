"""The definitions describe everything, and docs/api.md is what they generate."""
import sys

from harness import REPOSITORY, ProjectTest

sys.path.append(str(REPOSITORY / "scripts"))
from make_reference import REFERENCE, read_definitions, render, undescribed  # noqa: E402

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

"""The definitions describe everything, and docs/api.md is what they generate."""
import sys
import tempfile
import unittest
from pathlib import Path

from harness import REPOSITORY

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


class Reference(unittest.TestCase):
    def test_everything_has_a_description(self):
        self.assertEqual(undescribed(read_definitions()), [])

    def test_a_missing_description_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "audio.lua").write_text(BARE)
            missing = undescribed(read_definitions(Path(folder)))
        self.assertEqual(missing, ["Bell", "pause", "Bell.ring", "Bell.size", "Bell:strike"])

    def test_the_page_is_up_to_date(self):
        is_current = REFERENCE.read_text(encoding="utf-8") == render(read_definitions())
        self.assertTrue(is_current, "docs/api.md is stale: run ./dev reference")

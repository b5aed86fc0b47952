"""Libraries and compilers that find their own files."""

import shutil
import unittest
from pathlib import Path

from harness import ProjectTest, system_scene

PENLIGHT = Path("/usr/share/lua/5.4/pl")

# Each compiles NAME.expr, which holds one Lua expression, and says in its own way which file that was.
SEARCHERS = {
    "in the loader": """local file = io.open(path)
        return file and function() return load("return " .. io.open(path):read "a", "@" .. path)() end, path""",
    "by the chunk's name": 'local text = Files.read(path) return text and assert(load("return " .. text, "@" .. path))',
}


class Searchers(ProjectTest):
    def watch(self, searcher):
        install = f'table.insert(package.searchers, function(name) local path = name .. ".expr" {searcher} end)\n'
        self.write("word.expr", '{ text = "alpha" }')
        self.write("main.lua", install + system_scene('function S:fixedUpdate() print(require("word").text) end'))
        game = self.start("run", ".", "--headless", "--watch")
        game.expect("alpha")
        return game

    def test_a_save_is_applied_however_the_searcher_names_its_file(self):
        for way, searcher in SEARCHERS.items():
            with self.subTest(way):
                game = self.watch(searcher)
                self.write("word.expr", '{ text = "beta" }')
                game.expect("beta")
                self.write("word.expr", "{ text =\n nothing() }")
                game.expect("word.expr:2: attempt to call")
                game.expect("beta")
                game.stop()

    def test_a_compiler_that_ignores_a_save_is_pointed_out(self):
        game = self.watch('CACHE = CACHE or Files.read(path) return load("return " .. CACHE, "@" .. path), path')
        self.write("word.expr", '{ text = "beta" }')
        game.expect("word.expr compiles to the same Lua as before")

    def test_a_file_that_the_top_level_opens_is_reloaded(self):
        self.write("level.txt", "alpha")
        game = self.start_printing('local text = io.open("level.txt"):read "a"')
        game.expect("alpha")
        self.write("level.txt", "beta\r\n")
        game.expect("beta")

    def start_printing(self, top_level):
        self.write("main.lua", system_scene(f"{top_level}\nfunction S:fixedUpdate() print(text) end"))
        return self.start("run", ".", "--headless", "--watch")


@unittest.skipUnless(PENLIGHT.exists(), "needs Debian's lua-penlight")
class Penlight(ProjectTest):
    def test_it_loads_on_demand_and_reads_files(self):
        shutil.copytree(PENLIGHT, self.folder / "pl")
        self.write("game.ini", "[player]\nspeed = 3\n")
        done = self.headless(
            """local pl = require "pl.import_into"()
            local Cat = pl.class()
            function Cat:_init(name) self.name = name end
            print(Cat("tom").name, pl.List { 3, 1, 2 }:sort(), pl.config.read("game.ini").player.speed)
            print(#pl.utils.readlines "game.ini", pl.pretty.write(pl.stringx.split "a b", ""))
            return Scene {}""",
            "--ticks=0",
        )
        self.assertEqual(done.stdout, 'tom\t{1,2,3}\t3\n2\t{"a","b"}\n')

"""The project's own lint checks, run on small made-up repositories."""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


class CheckTest(unittest.TestCase):
    script = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="my repo ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        self.commands = []

    def write(self, name, *includes):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"#include {include}\n" for include in includes))

    def compile(self, name, *includes, flags=()):
        self.write(name, *includes)
        command = shlex.join(["cc", *flags, "-c", name])
        self.commands.append({"directory": str(self.root), "file": name, "command": command})

    def run_script(self, *arguments, status):
        command = [sys.executable, "-B", Path(__file__).with_name(self.script), "--root", self.root, *arguments]
        done = subprocess.run(command, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout.splitlines()

    def check(self, status):
        (self.root / "compile_commands.json").write_text(json.dumps(self.commands))
        return self.run_script(self.root, status=status)


class FolderCycles(CheckTest):
    script = "folder_cycles.py"

    def test_two_routes_to_one_folder_are_no_cycle(self):
        self.compile("runtime/top/top.c", '"left/left.h"', '"right/right.h"', flags=["-Iruntime"])
        self.write("runtime/left/left.h", '"base/base.h"')
        self.write("runtime/right/right.h", '"base/base.h"')
        self.write("runtime/base/base.h", "<stdio.h>", '"base.h"')
        self.assertEqual(self.check(0), [])

    def test_a_cycle_is_shown_with_an_include_for_each_edge(self):
        self.compile("runtime/a/a.c", "<stdio.h>", '"b/b.h"', flags=[f"-I{self.root}/runtime", "-I", "bindings"])
        self.write("runtime/b/b.h", "<c/c.h>")
        self.write("bindings/c/c.h", '"../../runtime/a/a.h"')
        self.write("runtime/a/a.h")
        expected = [
            "folders form a cycle: bindings/c -> runtime/a -> runtime/b -> bindings/c",
            "  bindings/c/c.h:1: includes ../../runtime/a/a.h",
            "  runtime/a/a.c:2: includes b/b.h",
            "  runtime/b/b.h:1: includes c/c.h",
        ]
        self.assertEqual(self.check(1), expected)

    def test_a_parent_and_its_subfolder_are_two_folders(self):
        self.compile("runtime/a/a.c", '"include/public.h"', flags=["-Iruntime/a"])
        self.write("runtime/a/include/public.h", '"private.h"')
        self.write("runtime/a/private.h")
        self.assertIn("runtime/a -> runtime/a/include -> runtime/a", self.check(1)[0])

    def test_separate_cycles_are_each_shown_once(self):
        for this, other in ("ab", "ba", "cd", "dc"):
            self.compile(f"runtime/{this}/x.c", f'"../{other}/x.h"')
            self.write(f"runtime/{this}/x.h")
        self.assertEqual(sum("form a cycle" in line for line in self.check(1)), 2)

    def test_a_name_means_the_first_file_that_the_compiler_would_find(self):
        self.compile("runtime/high/high.c", '"../low/state.h"')
        for folder in ("high", "low", "other"):
            self.write(f"runtime/{folder}/state.h")
        for include, flags, status in (
            ('"state.h"', ["-Iruntime/high"], 0),
            ("<state.h>", ["-Iruntime/high", "-Iruntime/other"], 1),
            ("<state.h>", ["-Iruntime/other", "-Iruntime/high"], 0),
            ("<state.h>", ["-isystem", "runtime/high", "-Iruntime/other"], 0),
            ("<state.h>", ["-iquote", "runtime/high"], 0),
        ):
            with self.subTest(include=include, flags=flags):
                del self.commands[1:]
                self.compile("runtime/low/low.c", include, flags=flags)
                self.check(status)

    def test_a_build_of_something_else_does_not_pass(self):
        self.compile("tests/x.c", "<stdio.h>")
        self.assertIn("compiles nothing", self.check(1)[0])


class SystemHeaders(CheckTest):
    script = "system_headers.py"

    def test_portable_headers_are_allowed_anywhere_and_others_in_os_and_tests(self):
        self.compile("runtime/a/a.c", "<stdio.h>", "<SDL_image.h>", "<lua.h>", '"../os/file.h"')
        self.compile("runtime/os/posix/file.c", "<unistd.h>", '"../file.h"')
        self.compile("tests/a_test.c", "<unistd.h>")
        self.write("runtime/os/file.h")
        self.assertEqual(self.check(0), [])

    def test_a_system_header_is_refused_however_it_is_reached(self):
        self.compile("bindings/a.c", "<sys/stat.h>", '"unistd.h"', '"a.h"', '"../runtime/os/posix/private.h"')
        self.write("bindings/a.h", "<signal.h>")
        self.write("runtime/os/posix/private.h")
        expected = [
            "bindings/a.c:1: includes sys/stat.h",
            "bindings/a.c:2: includes unistd.h",
            "bindings/a.c:4: includes ../runtime/os/posix/private.h",
            "bindings/a.h:1: includes signal.h",
        ]
        self.assertEqual([line.split(",")[0] for line in self.check(1)], expected)


class Shaders(CheckTest):
    script = "shaders.py"

    @unittest.skipUnless(shutil.which("glslangValidator"), "glslang is not installed")
    def test_a_shader_must_compile_for_opengl_es_too(self):
        self.write("scripts/dim.glsl")
        path = self.root / "scripts/dim.glsl"
        path.write_text("vec4 effect(vec4 color, vec2 uv) { return color / 2.0; }")
        self.assertEqual(self.run_script(status=0), [])
        path.write_text("vec4 effect(vec4 color, vec2 uv) { return color / 2; }")
        self.assertEqual(self.run_script(status=1)[0], f"{path}, as GLSL 300 es:")


class UncheckedLanguages(CheckTest):
    script = "unchecked_languages.py"

    def test_javascript_is_refused_unless_lint_checks_it_or_git_ignores_it(self):
        subprocess.run(["git", "init", "--quiet", self.root], check=True)
        (self.root / ".gitignore").write_text("/build/\n")
        self.write("build/compiler_depend.ts")
        self.write("scripts/settings.json")
        self.write("scripts/vscode/extension.js")
        (self.root / "scripts/tiles.tsx").write_text('<?xml version="1.0"?><tileset/>')
        self.assertEqual(self.run_script(status=0), [])
        self.write("scripts/page.mjs")
        [line] = self.run_script(status=1)
        self.assertIn("scripts/page.mjs: nothing checks this file", line)
        self.write("docs/page.js")
        self.assertEqual(len(self.run_script(status=1)), 2)

"""The editor and the debugger in perigee.exe."""

import json
import subprocess

from harness import PERIGEE, Picture, wait_until
from wine import WineTest, windows_path

SCENE = """return Scene {
  Window { title = "Edited" },
  GameObject { position = { %s, 0 }, BoxCollider2D {} },
}
""".replace("\n", "\r\n")


class Tools(WineTest):
    def test_the_editor_writes_plays_and_undoes(self):
        def source():
            return (self.folder / "main.lua").read_bytes().decode()

        self.write("main.lua", SCENE % 0)
        self.start("edit", ".")
        window = self.output("xdotool", "search", "--sync", "--onlyvisible", "--name", "Edited").strip()
        wait_until(
            lambda: len(set(Picture("import", "-silent", "-window", window, env=self.env).rgb)) > 50, "a picture"
        )
        self.output("xdotool", "windowfocus", "--sync", window)
        self.output("xdotool", "key", "--delay", "200", "ctrl+a", "Right")
        wait_until(lambda: source() == SCENE % 0.5, "the edit")
        self.output("xdotool", "key", "--delay", "200", "ctrl+p", "ctrl+p", "ctrl+z")
        wait_until(lambda: source() == SCENE % 0, "the undoing")

    def test_the_debugger_stops_at_a_path_as_vs_code_spells_it(self):
        self.write("Parts/a.lua", "local answer = 42\r\nprint(answer)\r\n")
        self.write("main.lua", "require 'Parts.a' return Scene {}")
        adapter = subprocess.Popen([PERIGEE, "debug"], env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(adapter.communicate)
        self.addCleanup(adapter.kill)

        def receive(**wanted):
            while True:
                length = int(adapter.stdout.readline().split(b":")[1])
                message = json.loads(adapter.stdout.read(length + 2))
                if wanted.items() <= message.items():
                    return message.get("body")

        def send(command, **arguments):
            body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
            adapter.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            adapter.stdin.flush()

        script = "z" + windows_path(self.folder / "Parts/a.lua")[1:]
        send("initialize", adapterID="perigee")
        send("launch", program="z" + windows_path(self.folder)[1:], headless=True)
        receive(event="initialized")
        send("setBreakpoints", source={"path": script}, breakpoints=[{"line": 2}])
        send("configurationDone")
        receive(event="stopped")
        send("stackTrace", threadId=1)
        frame = receive(command="stackTrace")["stackFrames"][0]
        self.assertEqual((frame["source"]["path"].lower().replace("/", "\\"), frame["line"]), (script.lower(), 2))
        send("evaluate", expression="answer", frameId=frame["id"])
        self.assertEqual(receive(command="evaluate")["result"], "42")
        send("continue", threadId=1)
        self.assertEqual(receive(event="output")["output"], "42\n")

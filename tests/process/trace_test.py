"""--trace."""

import csv
import math
import os
import unittest

from harness import REPOSITORY, ProjectTest, system_scene

BALL = 'GameObject { name = "ball", Rigidbody2D { velocity = { 0.1, 3 } }, CircleCollider2D {} }'


def lua_string(text):
    return '"' + "".join(f"\\{byte:03}" for byte in text.encode()) + '"'


def flags_for(names):
    return ["--trace", "out.csv", *(f"--trace-property={name}" for name in names)]


class Trace(ProjectTest):
    def table(self):
        with open(self.folder / "out.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file, strict=True))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        return rows

    def trace(self, source, ticks, *names, status=0):
        self.done = self.headless(source, "--ticks", str(ticks), *flags_for(names), status=status)
        return self.table()

    def test_a_vec3_and_a_quat_take_a_column_for_each_number(self):
        source = """local Sun = Component { place = vec3(1, 2, 3), aim = quat.identity }
                    return Scene { GameObject { name = "sun", Sun {} } }"""
        heading, row = self.trace(source, 1, "sun/Sun.place", "sun/Sun.aim", "sun/Sun.place.z")
        fields = ["place.x", "place.y", "place.z", "aim.x", "aim.y", "aim.z", "aim.w", "place.z"]
        self.assertEqual(heading[1:], [f"sun/Sun.{field}" for field in fields])
        self.assertEqual(row[1:], ["1", "2", "3", "0", "0", "0", "1", "3"])

    def test_by_default_it_has_the_poses_of_named_objects_that_may_move(self):
        others = """GameObject { name = "wall", position = { 9, 0 }, BoxCollider2D {} }, GameObject { Rigidbody2D {} },
                    GameObject { name = "ball", position = { 5, 0 }, Rigidbody2D {} },
                    GameObject { name = "gun", Component {} {} }"""
        heading, *rows = self.trace(system_scene("", f"{BALL}, {others}"), 60)
        self.assertEqual(
            heading,
            [
                "tick",
                *(
                    f"{name}/world{part}"
                    for name in ("ball", "gun")
                    for part in ("Position.x", "Position.y", "Rotation")
                ),
            ],
        )
        self.assertEqual([row[0] for row in rows], [str(tick) for tick in range(1, 61)])
        self.assertAlmostEqual(float(rows[-1][1]), 0.1, places=5)

    def test_numbers_are_exactly_what_scripts_see(self):
        source = system_scene(
            """function S:lateUpdate()
          local ball = Scene.find "ball"
          local velocity = ball:getComponent(Rigidbody2D).velocity
          self.deep = { { value = math.random() * 10 ^ math.random(-320, 300) } }
          print(("%a %a %a %a %a"):format(ball.position.y, velocity.x, velocity.y, self.deep[1].value, Time.now))
        end""",
            BALL,
        )
        rows = self.trace(source, 100, "ball/position.y", "ball/Rigidbody2D.velocity", "S.deep[1].value", "Time.now")
        self.assertEqual(
            [[float(cell) for cell in row[1:]] for row in rows[1:]],
            [[float.fromhex(word) for word in line.split()] for line in self.done.stdout.splitlines()],
        )

    def test_each_kind_of_value(self):
        source = system_scene(
            """
          local values = { math.maxinteger, -0.0, 0 / 0, -math.huge, false, "idle", "", vec2(1, 0.1) }
          function S:fixedUpdate() self.value, self.at = values[Time.tick], vec2(Time.tick, 2) end""",
            BALL,
        )
        rows = self.trace(source, 9, "S.value", "S.at", "S.enabled", "ball/Rigidbody2D.type", "ball/Collider2D.radius")
        self.assertEqual(
            [row[1] for row in rows[1:]],
            [str(2**63 - 1), "-0", "nan", "-inf", "false", "idle", "'", "vec2(1, 0.1)", ""],
        )
        self.assertEqual(math.copysign(1, float(rows[2][1])), -1)
        self.assertEqual(rows[3][2:], ["3", "2", "true", "dynamic", "0.5"])

    def test_names_stay_text(self):
        risky = ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1e5", "2026-01-02", "\t=A1", " 5", "'quoted", "＝1", "ändern"]
        datelike = ["MAR1", "Jan 5", "TRUE"]
        plain = ["a,b", 'say "hi"', "two\nlines", "cr\r=x", "grün", "a.b[c]"]
        names = risky + datelike + plain
        bodies = ", ".join(f"GameObject {{ name = {lua_string(name)}, Rigidbody2D {{}} }}" for name in names)
        heading = self.trace(system_scene("", bodies), 1)[0]
        self.assertEqual(heading[3::3], [f"{chr(39) * (name in risky)}{name}/worldRotation" for name in names])
        self.assertTrue((self.folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbftick,"))

        pointer = f"""local names = {{ {", ".join(map(lua_string, names))} }}
          function S:fixedUpdate() self.target = Scene.find(names[Time.tick]) end"""
        rows = self.trace(system_scene(pointer, bodies), len(names), "S.target")
        self.assertEqual([row[1] for row in rows[1:]], ["'" * (name not in plain) + name for name in names])
        self.assertTrue((self.folder / "out.csv").read_bytes().startswith(b"tick,"))

    def test_objects_that_come_and_go_leave_empty_cells(self):
        source = system_scene("""local Shot = Component { power = 7 }
          function S:fixedUpdate()
            if Time.tick % 3 == 2 then
              local shot = GameObject { name = "shot", position = { Time.tick, 1 }, Shot {} }
              self.shot = Scene.spawn(GameObject { name = "gun", shot })
            elseif Time.tick == 4 then
              self.shot:destroy()
            end
          end""")
        rows = self.trace(source, 5, "gun/shot/position", "shot/Shot.power")
        self.assertEqual(
            [row[1:] for row in rows[1:]],
            [["", "", ""], ["2", "1", "7"], ["2", "1", "7"], ["", "", ""], ["5", "1", "7"]],
        )

    def test_an_impossible_property_is_refused_before_the_run(self):
        self.write("out.csv", "earlier")
        for name, message in {
            "ball/Rigidbody2D.velocty": "unknown property 'velocty' (did you mean 'velocity'?)",
            "ball/positon": "no property 'positon' (did you mean 'position'?)",
            "Time.nwo": "did you mean 'now'?",
            "ball/Rigidbody2D.velocity.z": "only the fields x and y",
            "ball/position.w": "only the fields x, y and, in 3D, z",
            "ball/name.x": "has no fields",
            "ball/ShapeRenderer.color": "can be traced",
            "ball": "write OBJECT/property",
            "ball/": "write OBJECT/property",
            "S.a[": "write OBJECT/property",
            "S[1]": "write OBJECT/property",
        }.items():
            done = self.headless(system_scene('print "ran"', BALL), *flags_for([name]), status=2)
            self.assertIn(f"--trace-property {name}: ", done.stderr)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertIn("needs --trace", self.call("run", ".", "--trace-property", "Time.now", status=2).stderr)
        self.headless("error 'no'", "--trace", "out.csv", status=1)
        self.assertEqual((self.folder / "out.csv").read_text(), "earlier")

    def test_a_property_that_never_came_is_reported_at_the_end(self):
        mistakes = {
            "bal/position.x": "no object 'bal' (did you mean 'ball'?)",
            "ball/RigidBody2D.mass": "no component 'RigidBody2D' (did you mean 'Rigidbody2D'?)",
            "T.score": "no system 'T'",
            "S.scroe": "no field 'scroe' (did you mean 'score'?)",
            "S.list": "a table; name one of its fields",
            "S.list[2]": "no item [2]",
        }
        source = system_scene("function S:start() self.score, self.list = 4, { 1 } end", BALL)
        self.assertEqual(self.trace(source, 3, "S.score", *mistakes, status=2)[3], ["3", "4"] + [""] * len(mistakes))
        self.assertEqual(len(self.done.stderr.splitlines()), len(mistakes))
        for line, (name, message) in zip(self.done.stderr.splitlines(), mistakes.items()):
            self.assertIn(f"{name} never had a value", line)
            self.assertIn(message, line)
        self.trace(source.replace('name = "ball",', ""), 1, status=2)
        self.assertIn("no named object", self.done.stderr)

    def test_a_replay_gives_the_same_rows_and_keeps_its_recording(self):
        self.headless(system_scene("", BALL), "--ticks", "70", "--record", "run.rec", "--trace", "live.csv")
        self.call("replay", "run.rec", "--headless", "--trace", "out.csv")
        self.assertEqual(len(self.table()), 71)
        self.assertEqual((self.folder / "out.csv").read_bytes(), (self.folder / "live.csv").read_bytes())
        refused = self.call("replay", "run.rec", "--headless", "--trace", "./run.rec", status=2)
        self.assertIn("being played", refused.stderr)
        self.call("replay", "run.rec", "--headless")

    def test_the_tick_of_an_error_has_its_row(self):
        source = system_scene("function S:fixedUpdate() assert(Time.tick < 3) end", BALL)
        self.assertEqual(self.trace(source, 9, status=1)[-1][0], "3")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_a_failed_write_is_an_error(self):
        for path in ("/dev/full", "missing/out.csv"):
            done = self.headless(system_scene("", BALL), "--ticks", "2", "--trace", path, status=2)
            self.assertIn(f"cannot write {path}", done.stderr)

    def test_tracing_changes_no_hash_and_no_address(self):
        source = system_scene(
            """function S:fixedUpdate()
          self.ball, self.data = Scene.find "ball", { at = vec2(1, 2), name = tostring {}, collectgarbage "count" }
        end""",
            BALL,
        )
        names = ["S.ball", "S.data.at.x", "S.data.name", "S.data[1]", "ball/Rigidbody2D.mass", "ball/worldPosition"]
        run = ("--ticks", "3000", "--hash")
        self.assertEqual(self.headless(source, *run, *flags_for(names)).stdout, self.headless(source, *run).stdout)
        car = ("run", str(REPOSITORY / "scripts/examples/car"), "--headless", "--ticks", "60", "--hash")
        self.assertEqual(self.call(*car, "--trace", "out.csv").stdout, self.call(*car).stdout)

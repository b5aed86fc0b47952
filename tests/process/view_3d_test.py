"""Pictures of 3D scenes that must agree with each other, and saves of the 3D camera."""

import subprocess

from harness import ProjectTest, system_scene

# A box and a ball on a floor, at some place and size.
STILL_LIFE = """local origin, size = vec3({origin}), {size}
local function thing(x, y, collider)
  return GameObject3D {{ position = origin + vec3(x, y, 0) * size, scale = size, ShapeRenderer {{}}, collider }}
end
return Scene {{
  Window {{ size = {{ 240, 160 }} }},
  Camera3D {{ position = origin + vec3(1, 3, 5) * size, target = origin, grid = false, background = "#000000" }},
  thing(0, -0.5, BoxCollider3D {{ size = {{ 6, 1, 4 }} }}),
  thing(-1, 0.5, BoxCollider3D {{}}), thing(1, 0.5, SphereCollider3D {{}}),
  {more}
}}"""


class View3D(ProjectTest):
    def shoot(self, name, origin="0, 0, 0", size=1, more=""):
        source = STILL_LIFE.format(origin=origin, size=size, more=more)
        self.assertEqual(self.headless(source, "--ticks=2", f"--screenshot={name}.png").stderr, "")

    def different_pixels(self, *names):
        command = [
            "compare",
            "-metric",
            "AE",
            "-fuzz",
            "10%",
            *(self.folder / f"{name}.png" for name in names),
            "null:",
        ]
        return float(subprocess.run(command, capture_output=True, text=True, check=False).stderr)

    def test_a_scene_and_its_shadows_look_the_same_at_any_place_and_size(self):
        self.shoot("usual")
        for origin, size in (("9e8, -9e8, 9e8", 1), ("0, 0, 0", 0.002), ("0, 0, 0", 3)):
            with self.subTest(origin=origin, size=size):
                self.shoot("other", origin, size)
                self.assertLessEqual(self.different_pixels("usual", "other"), 40)

    def test_shadows_can_be_turned_off(self):
        self.shoot("with", more='Light3D { type = "sun" }')
        self.shoot("without", more='Light3D { type = "sun", shadows = false }')
        self.assertGreater(self.different_pixels("with", "without"), 400)

    def test_a_lamp_in_view_is_kept_among_many_that_are_not(self):
        lamp = 'GameObject3D { position = { 0, 2, 1 }, Light3D { color = "#ff0000" } },'
        self.shoot("one", more=lamp)
        self.shoot("many", more="GameObject3D { position = { 1, 4, 7 }, Light3D { radius = 1 } }," * 100 + lamp)
        self.assertEqual(self.different_pixels("one", "many"), 0)

    def test_a_save_changes_the_camera(self):
        script = """function S:fixedUpdate()
          local text = ("%.0f %.1f"):format(Camera3D.position.y, Camera3D.fieldOfView)
          if text ~= self.text then print("camera " .. text) end
          self.text = text
        end"""

        def save(camera):
            ball = "local ball = GameObject3D { position = { 0, 50, 0 }, SphereCollider3D {} }\n"
            self.write("main.lua", ball + system_scene(script, f"ball, {camera}"))

        save("")
        game = self.start("run", "main.lua", "--headless", "--watch")
        automatic = game.expect("camera")
        save("Camera3D { position = { 0, 7, 9 }, fieldOfView = 0.5 }")
        game.expect("camera 7 0.5")
        save("")
        game.expect(automatic)
        save("Camera3D { follow = ball }")
        game.expect("camera 54 0.8")

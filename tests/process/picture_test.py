"""What is drawn, judged by the pixels of --screenshot."""

from harness import ProjectTest, system_scene

# 72 pixels to the metre, with the origin at (640, 360).
CAMERA = 'Camera { height = 10, background = "#000000" }'


class Pictures(ProjectTest):
    def shoot(self, source, ticks=1):
        self.headless(source, "--ticks", str(ticks), "--screenshot", "shot.png")
        return self.picture("shot.png")

    def drawn(self, callback, body):
        return self.shoot(system_scene(f"function S:{callback}(g) {body} end", CAMERA))

    def test_a_picture_from_before_the_first_tick_has_the_size_of_the_window(self):
        shot = self.shoot("return Scene { Window { size = { 64, 48 } } }", ticks=0)
        self.assertEqual((shot.width, shot.height), (64, 48))

    def test_shapes_in_the_world(self):
        shot = self.drawn(
            "draw",
            """
          g:rect(-5, 2, 2, 1, { color = "#ff0000" })
          g:circle(0, 0, 1, { color = "#00ff00" })
          g:line({ 3, -3 }, { 6, -3 }, { color = "#0000ff", size = 0.5 })
          g:polygon({ { 3, 1 }, { 3, 4 }, { 4, 4 }, { 4, 2 }, { 6, 2 }, { 6, 1 } }, { color = "#ffff00" })
          g:rect(-5, -3, 2, 2, { color = "#00ffff", outline = true, size = 0.25 })""",
        )
        self.assertEqual((shot.width, shot.height), (1280, 720))
        self.assert_box(shot.where("#ff0000"), (208, 180, 352, 252))
        self.assert_box(shot.where("#00ff00"), (568, 288, 712, 432))
        self.assert_box(shot.where("#0000ff"), (856, 558, 1072, 594))
        self.assert_box(shot.where("#ffff00"), (856, 72, 1072, 288))
        self.assert_box(shot.where("#00ffff"), (199, 495, 361, 657))
        self.assertEqual(shot.at(960, 190), "#000000", "the polygon's dent")
        self.assertEqual(shot.at(280, 576), "#000000", "inside the outline")
        self.assertGreater(len({shot.at(x, 290) for x in range(600, 680)}), 3, "the circle's edge is smooth")

    def test_ui_lies_over_the_world_and_blends(self):
        shot = self.shoot(
            system_scene(
                """
          function S:drawUI(g) g:rect(g.width - 50, 25, 100, 50, { color = "#ff0000" })
            g:rect(640, 360, 100, 100, { color = { 0, 0, 0, 0.5 } }) end
          function S:draw(g) g:rect(0, 0, 1e9, 1e9, { color = "#ffffff" }) end""",
                CAMERA,
            )
        )
        self.assert_box(shot.where("#ff0000"), (1180, 0, 1280, 50))
        self.assertEqual({shot.at(0, 0), shot.at(1279, 719)}, {"#ffffff"})
        middle = {shot.at(x, y) for x in range(592, 688) for y in range(312, 408)}
        self.assertEqual(len(middle), 1, "no seam between its triangles")
        self.assertAlmostEqual(int(middle.pop()[1:3], 16), 127, delta=1)

    def test_text_is_aligned_and_centred_on_its_y(self):
        shot = self.drawn(
            "drawUI",
            """
          g:text("HHH", 640, 100, { size = 60, color = "#ff0000" })
          g:text("HHH", 640, 200, { size = 60, color = "#00ff00", align = "left" })
          g:text("HHH", 640, 300, { size = 60, color = "#0000ff", align = "right" })
          g:text("HHH\\nHHH", 640, 500, { size = 60, color = "#ffff00" })
          g:text("é→\\xff\\xe2\\x82", 200, 600)""",
        )
        self.assert_box(shot.where("#ff0000"), (578, 78, 702, 122), tolerance=3)
        self.assert_box(shot.where("#00ff00"), (646, 178, 770, 222), tolerance=3)
        self.assert_box(shot.where("#0000ff"), (510, 278, 634, 322), tolerance=3)
        self.assert_box(shot.where("#ffff00"), (578, 440, 702, 560), tolerance=3)
        self.assertIsNotNone(shot.where("#ffffff"))

    def test_more_glyphs_than_the_atlas_holds(self):
        shot = self.drawn(
            "drawUI",
            """
          g:text("H", 100, 100, { size = 60, color = "#ff0000" })
          for size = 61, 85 do g:text("abcdefghijklmnop", 640, 360, { size = size }) end
          g:text("H", 100, 600, { size = 60, color = "#00ff00" })""",
        )
        self.assert_box(shot.where("#ff0000"), (83, 78, 117, 122), tolerance=3)
        self.assert_box(shot.where("#00ff00"), (83, 578, 117, 622), tolerance=3)

    def test_renderers_follow_their_objects_far_from_the_origin(self):
        shot = self.shoot("""return Scene {
          Camera { position = { 1e8, 0 }, height = 10, background = "#102030" },
          GameObject { position = { 1e8 + 2, 0 }, rotation = math.pi / 2, BoxCollider2D { size = { 4, 1 } },
            ShapeRenderer { color = "#ff0000", order = 1 } },
          GameObject { position = { 1e8, 0 }, BoxCollider2D { size = { 10, 1 } }, ShapeRenderer { color = "#00ff00" } },
        }""")
        self.assert_box(shot.where("#ff0000"), (748, 216, 820, 504))
        self.assertEqual([shot.at(784, 360), shot.at(640, 360), shot.at(0, 0)], ["#ff0000", "#00ff00", "#102030"])

    def test_the_default_look_is_shaded_outlined_and_dims_sleepers(self):
        def column(body):
            shot = self.shoot(
                f"return Scene {{ {CAMERA}, GameObject {{ {body}, BoxCollider2D {{ size = {{ 4, 4 }} }} }} }}"
            )
            return [sum(bytes.fromhex(shot.at(640, y)[1:])) for y in (210, 216, 230, 490)]

        outside, rim, top, bottom = column("Rigidbody2D { gravityScale = 0 }")
        self.assertTrue(0 == outside < rim < bottom < top, (outside, rim, top, bottom))
        self.assertLess(column("Rigidbody2D { sleeping = true }")[2], top)

    def test_degenerate_shapes_draw_nothing(self):
        shot = self.drawn(
            "draw",
            """
          g:line({ 1, 1 }, { 1, 1 }) g:polygon { { 0, 0 }, { 1, 1 }, { 2, 2 } } g:text("", 0, 0)
          g:circle(1e9, 1e9, 1) g:rect(0, 0, 0, 0)""",
        )
        self.assertEqual(set(shot.rgb), {0})

    def test_before_the_first_tick(self):
        self.assertEqual(self.shoot('return Scene { Camera { background = "#123456" } }', 0).at(5, 5), "#123456")

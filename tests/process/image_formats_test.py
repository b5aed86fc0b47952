"""Every format and variant of image shows the picture that was saved in it, or is refused with the cause."""

import struct
import subprocess
import zlib

from harness import ProjectTest, system_scene

# The picture is three blocks across and two down. A block is the unit of JPEG, so that it keeps its colour.
BLOCK, COLUMNS, ROWS = 16, 3, 2
BACKGROUND = (0, 0, 255)
PICTURES = {
    "colour": "ff0000ff 00ff00ff ffffffff 000000ff 8442c6ff ffff00ff",
    "grey": "404040ff a0a0a0ff ffffffff 000000ff 808080ff ffffffff",
    "two_tone": "000000ff ffffffff ffffffff 000000ff 000000ff ffffffff",
    "cut_out": "ff0000ff 00ff00ff 00000000 000000ff 8442c6ff ffff00ff",
    "translucent": "ff0000ff 00ff0080 00000000 000000ff ffffff40 ffff00ff",
    "translucent_grey": "404040ff a0a0a080 00000000 000000ff ffffff40 ffffffff",
}
# For each value of the Orientation tag, from 1: how an upright picture is stored, and ImageMagick's name for it.
ORIENTATIONS = [
    ("", "TopLeft"),
    ("-flop", "TopRight"),
    ("-rotate 180", "BottomRight"),
    ("-flip", "BottomLeft"),
    ("-transpose", "LeftTop"),
    ("-rotate 270", "RightTop"),
    ("-transverse", "RightBottom"),
    ("-rotate 90", "LeftBottom"),
]


def blocks_of(picture):
    return [bytes.fromhex(color) for color in PICTURES[picture].split()]


def pixels_of(picture):
    blocks = blocks_of(picture)
    return [blocks[y // BLOCK * COLUMNS + x // BLOCK] for y in range(ROWS * BLOCK) for x in range(COLUMNS * BLOCK)]


def saved(picture, kind, options=""):
    opaque = ["-alpha", "off"] if all(block[3] == 255 for block in blocks_of(picture)) else []
    source = ["-size", f"{COLUMNS * BLOCK}x{ROWS * BLOCK}", "-depth", "8", "rgba:-", *opaque]
    command = ["convert", *source, *options.split(), "+repage", f"{kind}:-"]
    return subprocess.run(command, input=b"".join(pixels_of(picture)), check=True, capture_output=True).stdout


def with_segment(jpeg, content):
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(content) + 2) + content + jpeg[2:]


def with_orientation(jpeg, value, order="<"):
    tiff = (b"II" if order == "<" else b"MM") + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, value, 0, 0)
    return with_segment(jpeg, b"Exif\0\0" + tiff)


def tga(kind, bits, data, descriptor=0x20, palette=b"", size=(COLUMNS * BLOCK, ROWS * BLOCK)):
    colors = (bool(palette), kind, 0, len(palette) // 4, 32 if palette else 0)
    return struct.pack("<B?BHHBHHHHBB", 0, *colors, 0, 0, *size, bits, descriptor) + palette + data


def bgra(color):
    return color[2::-1] + color[3:]


def qoi(picture):
    header = b"qoif" + struct.pack(">IIBB", COLUMNS * BLOCK, ROWS * BLOCK, 4, 0)
    return header + b"".join(b"\xff" + pixel for pixel in pixels_of(picture)) + bytes(7) + b"\1"


class ImageFormats(ProjectTest):
    def assert_shown(self, files, tolerance=1):
        """`files` lists a name, a picture and the file's bytes. Each is drawn one unit high, in its own proportions."""
        for i, (_, _, content) in enumerate(files):
            self.write(f"{i}.image", content)
        sprites = "".join(
            f"""GameObject {{ position = {{ {i % 8 * 2 - 7}, {4 - i // 8} }},
                  SpriteRenderer {{ image = "{i}.image", pixelated = true }} }},"""
            for i in range(len(files))
        )
        scene = f'return Scene {{ Camera {{ height = 10, background = "#0000ff" }}, {sprites} }}'
        self.assertEqual(self.headless(scene, "--ticks", "1", "--screenshot", "shot.png").stderr, "")
        shot = self.picture("shot.png")
        for i, (name, picture, _) in enumerate(files):
            x, y = 640 + 72 * (i % 8 * 2 - 7), 360 - 72 * (4 - i // 8)
            seen = [shot.at(x + dx, y + dy) for dy in (-18, 18) for dx in (-45, 0, 45)]
            errors = [
                abs(got - (color * block[3] + behind * (255 - block[3])) / 255)
                for block, text in zip(blocks_of(picture), seen)
                for got, color, behind in zip(bytes.fromhex(text[1:]), block, BACKGROUND)
            ]
            with self.subTest(name):
                self.assertLessEqual(max(errors), tolerance, seen)

    def assert_variants_shown(self, *variants, tolerance=1):
        self.assert_shown([(" ".join(variant), variant[0], saved(*variant)) for variant in variants], tolerance)

    def refusals(self, *contents):
        for i, content in enumerate(contents):
            self.write(f"{i}.image", content)
        script = f"""function S:drawUI(g) for i = 0, {len(contents) - 1} do
          print(select(2, pcall(g.image, g, i .. ".image", 0, 0, 1, 1)) or "accepted") end end"""
        done = self.headless(system_scene(script), "--ticks", "1")
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines()[: len(contents)]

    def test_a_jpeg_in_any_colour_space(self):
        self.assert_variants_shown(
            ("colour", "jpg", "-quality 100"),
            ("colour", "jpg", "-quality 100 -interlace JPEG -sampling-factor 2x2"),
            ("colour", "jpg", "-quality 100 -colorspace CMYK"),
            ("colour", "jpg", "-quality 100 -colorspace CMYK -interlace JPEG"),
            ("grey", "jpg", "-quality 100"),
            ("grey", "jpg", "-quality 100 -colorspace CMYK"),
            tolerance=2,
        )

    def test_every_orientation_of_a_jpeg(self):
        stored = [saved("colour", "jpg", f"{turn} -quality 100") for turn, _ in ORIENTATIONS]
        files = [(f"{i + 1} {order}", with_orientation(stored[i], i + 1, order)) for i in range(8) for order in "<>"]
        files += [
            ("after XMP", with_segment(with_orientation(stored[5], 6), b"http://ns.adobe.com/xap/1.0/\0<x/>")),
            ("out of range", with_orientation(stored[0], 9)),
            ("damaged", with_segment(stored[0], b"Exif\0\0II*\0\xff\xff\xff\xff")),
        ]
        self.assert_shown([(name, "colour", content) for name, content in files], tolerance=2)

    def test_tiff(self):
        options = "-compress LZW", "-depth 16", "-interlace Plane", "-define tiff:alpha=associated"
        self.assert_variants_shown(
            *(("colour", "tiff", f"{turn} -orient {name}") for turn, name in ORIENTATIONS),
            *(("translucent", "tiff", option) for option in options),
            ("translucent_grey", "tiff"),
            ("colour", "tiff", "-colorspace CMYK"),
            ("colour", "tiff", "-define tiff:tile-geometry=16x16 -compress None"),
            ("colour", "tiff64"),
        )

    def test_tga(self):
        palette = list(dict.fromkeys(blocks_of("translucent")))
        indices = bytes(map(palette.index, pixels_of("translucent")))
        five_bits = [(a >> 7) << 15 | (r >> 3) << 10 | (g >> 3) << 5 | b >> 3 for r, g, b, a in pixels_of("cut_out")]
        self.assert_shown(
            [
                ("24 bits", "colour", saved("colour", "tga", "-orient TopLeft")),
                ("run lengths", "translucent", saved("translucent", "tga", "-orient TopLeft -compress RLE")),
                ("grey", "grey", saved("grey", "tga", "-orient TopLeft")),
                ("from the bottom", "colour", saved("colour", "tga", "-flip -orient BottomLeft")),
                ("16 bits", "cut_out", tga(2, 16, struct.pack(f"<{len(five_bits)}H", *five_bits), 0x21)),
                ("palette", "translucent", tga(1, 8, indices, palette=b"".join(map(bgra, palette)))),
                ("unused alpha", "colour", tga(2, 32, b"".join(pixel[2::-1] + b"\0" for pixel in pixels_of("colour")))),
            ]
        )

    def test_other_formats(self):
        self.assert_shown([("QOI", "translucent", qoi("translucent"))])
        self.assert_variants_shown(
            *(("translucent", kind) for kind in ("bmp", "ico", "cur")),
            *(("colour", kind) for kind in ("bmp2", "bmp3", "pcx", "ppm")),
            ("translucent", "webp", "-define webp:lossless=true"),
            ("cut_out", "gif", "-interlace GIF"),
            ("colour", "gif87"),
            ("grey", "pgm"),
            ("two_tone", "pbm"),
            ("two_tone", "xpm"),
        )

    def test_a_file_that_is_cut_short_is_refused(self):
        files = [saved("colour", kind) for kind in ("jpg", "tga", "gif", "pcx", "tiff", "bmp", "webp", "ppm", "ico")]
        files += [saved("colour", "tga", "-compress RLE"), saved("colour", "pcx", "-type Palette"), qoi("colour")]
        cut = [content[: len(content) * eighths // 8] for content in files for eighths in (1, 7)]
        for i, message in enumerate(self.refusals(*cut)):
            self.assertRegex(message, rf"'{i}\.image': it is (a )?damaged")

    def test_damage_that_would_crash_or_hang_sdl_image_is_refused(self):
        png, xpm = saved("colour", "png32"), b'/* XPM */ "%d %d 1 1",\n"a c #ff0000",\n"ab"\n};'
        # The codes of this GIF lead round in a circle.
        gif = bytes.fromhex(
            "474946383961 0d001200f10000 ff00002831c8000000000000 2c000000000d00120000"
            "0222 948fa90bed8e9e8c120bbb04662d9bca3de176751e99a014900581e3c6f24cd77501 003b"
        )
        cases = {
            "PNG file": png[:33] + struct.pack(">I", 1 << 18) + b"gAMA" + png[33:],
            "GIF file": gif,
            "row 1 has a colour that is not defined": xpm % (2, 1),
            "more than 8192 pixels": xpm % (50000, 50000),
        }
        for cause, content in cases.items():
            self.write("a.image", content)
            scene = 'return Scene { GameObject { SpriteRenderer { image = "a.image" } } }'
            self.assertIn(cause, self.headless(scene, "--ticks", "1", status=1).stderr)

    def test_what_cannot_be_shown_rightly_is_refused_with_the_cause(self):
        cases = {
            "transparency can be read only with RGB": saved("translucent", "tiff", "-colorspace CMYK"),
            "or 8-bit grey": saved("translucent_grey", "tiff", "-depth 16"),
            "unsupported kind of PNM": saved("colour", "ppm", "-depth 16"),
            "unsupported kind of PCX": saved("translucent", "pcx"),
            "unsupported kind of TGA": tga(3, 16, bytes(4096)),
            "no known image format": b"not a picture",
        }
        for cause, message in zip(cases, self.refusals(*cases.values())):
            self.assertIn(cause, message)

    def test_a_huge_size_is_refused_before_any_pixel_is_read(self):
        side = 20000
        jpeg, png = bytearray(saved("colour", "jpg")), bytearray(saved("colour", "png32"))
        struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, side, side)
        struct.pack_into(">II", png, 16, side, side)
        struct.pack_into(">I", png, 29, zlib.crc32(png[12:29]))
        for message in self.refusals(jpeg, png, tga(10, 32, b"", size=(side, side))):
            self.assertIn("more than 8192 pixels", message)

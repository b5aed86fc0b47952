"""Random Tiled maps that use every feature that changes how tiles look."""

import base64
import gzip
import struct
import subprocess
import zlib

from assets_test import png

CHUNK = 16
KEY = "ff00ff"  # the transparent colour


def write_image(rng, path, width, height):
    """Blocks of four pixels, so that any flip or turn shows."""
    colors = [
        [
            rng.choice([KEY, rng.randbytes(3).hex()] if (x + y) % 3 else [rng.randbytes(3).hex()])
            for x in range(width // 2 + 1)
        ]
        for y in range(height // 2 + 1)
    ]
    path.write_bytes(png(width, ["".join(colors[y // 2][x // 2] for x in range(width)) for y in range(height)]))


def encoded(tiles, encoding, compression):
    if not encoding:
        return "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in tiles)
    if encoding == "csv":
        return "\n" + ",\n".join(map(str, tiles)) + "\n"
    data = struct.pack(f"<{len(tiles)}I", *tiles)
    packers = {
        "": bytes,
        "zlib": zlib.compress,
        "gzip": gzip.compress,
        "zstd": lambda plain: subprocess.run(["zstd", "-c"], input=plain, capture_output=True, check=True).stdout,
    }
    return base64.b64encode(packers[compression](data)).decode()


def attributes(**values):
    return " ".join(f'{key}="{value}"' for key, value in values.items() if value != "")


class RandomMap:
    def __init__(self, rng, folder, orientation):
        self.rng, self.folder, self.orientation = rng, folder, orientation
        self.columns, self.rows = rng.randint(2, 7), rng.randint(2, 7)
        self.cell = rng.choice([(16, 16), (32, 16), (12, 20)])
        self.is_infinite = rng.random() < 0.3
        self.numbers = []

    def sheet(self):
        rng, first = self.rng, len(self.numbers) + 1
        width, height = rng.choice([self.cell, (24, 40), (8, 8)])
        margin, spacing = rng.randint(0, 2), rng.randint(0, 2)
        write_image(
            rng, self.folder / "sheet.png", margin * 2 + 3 * width + 2 * spacing, margin * 2 + 2 * height + spacing
        )
        self.numbers += range(first, first + 6)
        head = attributes(name="sheet", tilewidth=width, tileheight=height, margin=margin, spacing=spacing)
        (self.folder / "sets").mkdir(exist_ok=True)
        (
            self.folder / "sets/sheet.tsx"
        ).write_text(f"""<tileset {head} objectalignment="{rng.choice(["unspecified", "center", "topright"])}">
          <tileoffset x="{rng.randint(-4, 4)}" y="{rng.randint(-4, 4)}"/><image source="../sheet.png" trans="{KEY}"/>
          <tile id="1">
            <animation><frame tileid="4" duration="500"/><frame tileid="2" duration="500"/></animation>
          </tile>
        </tileset>""")
        return f'<tileset firstgid="{first}" source="sets/sheet.tsx"/>'

    def collection(self):
        first, tiles = len(self.numbers) + 1, ""
        for tile in (0, 3):
            write_image(self.rng, self.folder / f"{tile}.png", 2 * self.rng.randint(3, 16), 2 * self.rng.randint(3, 16))
            tiles += f'<tile id="{tile}"><image source="{tile}.png"/></tile>'
            self.numbers.append(first + tile)
        return f'<tileset firstgid="{first}" name="loose" tilewidth="32" tileheight="32" columns="0">{tiles}</tileset>'

    def tile(self, flags):
        return self.rng.choice(self.numbers) | self.rng.choice(flags) << 29

    def look(self):
        rng = self.rng
        return attributes(
            name=rng.random(),
            offsetx=rng.choice([0, 0, 3, 10]),
            offsety=rng.choice([0, 0, 5]),
            opacity=rng.choice([1, 1, 0.6]),
            visible=int(rng.random() > 0.1),
            tintcolor=rng.choice(["", "", "#ff8040"]),
        )

    def tile_layer(self):
        rng = self.rng
        encoding, compression = rng.choice(
            [("", ""), ("csv", ""), *(("base64", name) for name in ("", "zlib", "gzip", "zstd"))]
        )
        # On a hexagonal map the third flag turns a tile by 60 degrees, where renderers round differently.
        flags = range(0, 8, 2 if self.orientation == "hexagonal" else 1)

        def tiles(count, share):
            return encoded(
                [self.tile(flags) if rng.random() < share else 0 for _ in range(count)], encoding, compression
            )

        if self.is_infinite:
            corners = [(x, y) for x in (-CHUNK, 0) for y in (-CHUNK, 0)]
            data = "".join(
                f'<chunk x="{x}" y="{y}" width="16" height="16">{tiles(CHUNK**2, 0.2)}</chunk>' for x, y in corners
            )
        else:
            data = tiles(self.columns * self.rows, 0.6)
        size, form = (
            attributes(width=self.columns, height=self.rows),
            attributes(encoding=encoding, compression=compression),
        )
        return f"<layer {self.look()} {size}><data {form}>{data}</data></layer>"

    def object_layer(self):
        rng, objects = self.rng, ""
        for _ in range(4):
            place = attributes(x=4 * rng.randint(0, 15), y=4 * rng.randint(0, 15), rotation=rng.choice([0, 0, 90, 180]))
            objects += f'<object gid="{self.tile([0, 2, 4, 6])}" {place}/>'
        # On an isometric map tmxrasterizer sorts by the map's own y, and not by how far down the screen an object is.
        order = "index" if self.orientation == "isometric" else rng.choice(["topdown", "index"])
        return f'<objectgroup {self.look()} draworder="{order}">{objects}</objectgroup>'

    def image_layer(self):
        write_image(self.rng, self.folder / "back.png", 14, 10)
        repeats = attributes(repeatx=self.rng.randint(0, 1), repeaty=self.rng.randint(0, 1))
        return f'<imagelayer {self.look()} {repeats}><image source="back.png" trans="{KEY}"/></imagelayer>'

    def write(self, name):
        rng = self.rng
        head = attributes(
            orientation=self.orientation,
            renderorder=rng.choice(["right-down", "right-up", "left-down", "left-up"]),
            width=self.columns,
            height=self.rows,
            tilewidth=self.cell[0],
            tileheight=self.cell[1],
            infinite=int(self.is_infinite),
            staggeraxis=rng.choice("xy"),
            staggerindex=rng.choice(["odd", "even"]),
            hexsidelength=rng.choice([4, 6, 7]),
        )
        sets = self.sheet() + self.collection()
        layers = self.image_layer() + self.tile_layer()
        layers += f"<group {self.look()}>{self.object_layer()}{self.tile_layer()}</group>"
        (self.folder / name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>{sets}{layers}</map>')

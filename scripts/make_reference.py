"""Writes docs/api.md from the LuaLS definitions in bindings/api. `./dev reference` runs it.

The description of a field or a parameter ends with whichever of these facts apply, in this order:

    ---@field radius number The radius. Unit: m. Default: `0.5`. Range: 1e-4 to 5e5.

A default in backquotes is a Lua expression, and any other is in words. A range is "LOW to HIGH" or "LOW or more", and
may end with ", clamped". If a field's description is too long for its line, all of it goes on the lines above: editors
show only one of the two. tests/process/reference_test.py checks the defaults and ranges against the running program.
"""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
DEFINITIONS = REPOSITORY / "bindings" / "api"
REFERENCE = REPOSITORY / "docs" / "api.md"

# The files, in the order of the page.
CHAPTERS = {
    "scene": "Scenes and objects",
    "scripts": "Scripts",
    "vec2": "Vectors",
    "vec3": "Vectors and rotations in three dimensions",
    "physics": "Bodies and colliders",
    "queries": "Queries",
    "joints": "Joints",
    "effectors": "Effectors",
    "character": "Characters",
    "verlet": "Ropes, cloth, soft bodies, particles and liquid",
    "terrain": "Terrain",
    "scene3": "3D objects",
    "physics3": "3D bodies and colliders",
    "queries3": "3D queries",
    "joints3": "3D joints",
    "character3": "3D characters",
    "verlet3": "3D ropes, cloth and particles",
    "view3": "The 3D camera, lights and models",
    "drawing": "Drawing",
    "camera": "The camera and the window",
    "sprites": "Sprites",
    "effects": "Lights, particles, trails and shaders",
    "tilemaps": "Tile maps",
    "audio": "Sound",
    "input": "Input",
    "ui": "Menus",
    "library": "Noise and files",
    "testing": "Tests",
}

INTRODUCTION = """# API reference

<!-- Made from bindings/api by `./dev reference`. Edit those files, not this one. -->

This page lists every type, property and function. [Your editor](projects.md#completion) can show the same text as you
type.

- A property that is marked • can be given in a description, as in `Rigidbody2D { mass = 2 }`.
- A type that ends in `?` may be nil or left out.
- Units are metres (m), seconds (s), kilograms (kg), newtons (N) and radians (rad). The y axis points up.
- A range includes both of its ends, and a value outside it is an error, unless it is marked as clamped. For a vector
  or a list of points, the range applies to each coordinate. `1e6` means a million.
- A value may also have to fit with others. For example, a collider must still be within its range after scaling.
"""

FACTS = ("Unit", "Default", "Range")


@dataclass
class Value:
    """A field, a parameter, a result, or one choice of an alias."""

    name: str
    type: str
    text: str
    facts: dict[str, str] = field(default_factory=dict)
    described: bool = False  # whether a description can set it


@dataclass
class Function:
    name: str
    forms: list[str]  # the ways to call it
    text: str
    parameters: list[Value]
    results: list[Value]


@dataclass
class Section:
    """A class with its parts, such as X.Properties; or an alias; or a global function."""

    name: str
    chapter: str
    text: str = ""
    parents: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    fields: list[Value] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def split_type(text: str) -> tuple[str, str]:
    """Splits "fun(a: b): c Some words" into the type and the words."""
    depth = 0
    for index, letter in enumerate(text):
        depth += (letter in "([{<") - (letter in ")]}>")
        if letter == " " and depth == 0 and text[index - 1] != ":":
            return text[:index], text[index + 1 :]
    return text, ""


def tagged(lines: list[str], tag: str) -> list[str]:
    return [line.split(" ", 1)[1] for line in lines if line.startswith(f"---@{tag} ")]


def prose(lines: list[str]) -> str:
    return " ".join(line[3:] for line in lines if re.match(r"---[^@|]", line))


def read_value(name: str, kind: str, description: str) -> Value:
    text, *parts = re.split(rf"(?:^| )({'|'.join(FACTS)}): ", description)
    facts = {label: fact.removesuffix(".") for label, fact in zip(parts[::2], parts[1::2])}
    optional = "?" * (name.endswith("?") and not kind.startswith("fun"))
    return Value(name.rstrip("?"), kind + optional, text, facts)


def read_function(lines: list[str], name: str) -> Function:
    parameters, results = [], []
    for line in tagged(lines, "param"):
        parameter, rest = line.split(" ", 1)
        parameters.append(read_value(parameter, *split_type(rest)))
    for line in tagged(lines, "return"):
        kind, rest = split_type(line)
        label, _, description = rest.partition(" ")
        results.append(read_value(label, kind, description))
    takes = ", ".join(f"{value.name}: {value.type}" for value in parameters)
    gives = ", ".join(f"{value.type} {value.name}".strip() for value in results)
    forms = [f"{name}({takes}){': ' * bool(gives)}{gives}"]
    forms += [re.sub(r"^fun\((self: \w+,? ?)?", f"{name}(", form) for form in tagged(lines, "overload")]
    return Function(name, forms, prose(lines), parameters, results)


def comment_above(lines: list[str], index: int) -> str:
    start = index
    while start > 0 and prose([lines[start - 1]]):
        start -= 1
    return prose(lines[start:index])


def read_class(lines: list[str], section_for: Callable[[str], Section]) -> None:
    name, _, parents = tagged(lines, "class")[0].replace("(partial) ", "").partition(": ")
    owner, _, part = name.partition(".")
    if part == "Options":
        return
    section = section_for(owner)
    heading = next(index for index, line in enumerate(lines) if line.startswith("---@class "))
    section.text = " ".join(filter(None, [comment_above(lines, heading), section.text]))
    for parent in filter(None, parents.split(", ")):
        parent = parent.partition(".")[0]
        section.parents += [parent] * (parent not in (owner, *section.parents))
    section.forms += [form.replace("fun", owner, 1) for form in tagged(lines, "overload") if ".Options" not in form]
    for index, line in enumerate(lines):
        if declaration := re.match(r"---@field (\w+\??) (.*)", line):
            kind, description = split_type(declaration[2])
            value = read_value(declaration[1], kind, description or comment_above(lines, index))
            value.described = part == "Properties"
            section.fields.append(value)


def read_alias(lines: list[str], section_for: Callable[[str], Section]) -> None:
    name, _, kind = tagged(lines, "alias")[0].partition(" ")
    section = section_for(name)
    section.text, section.forms = prose(lines), [kind] * bool(kind)
    for line in lines:
        if choice := re.match(r"---\| (\S+) # (.*)", line):
            section.fields.append(Value(choice[1], "", choice[2]))


def read_definitions(folder: Path = DEFINITIONS) -> list[Section]:
    """Each paragraph of a file defines one class, alias or function."""
    sections: dict[str, Section] = {}
    for path in sorted(folder.glob("*.lua"), key=lambda path: list(CHAPTERS).index(path.stem)):

        def section_for(name: str, chapter: str = path.stem) -> Section:
            return sections.setdefault(name, Section(name, chapter))

        for paragraph in path.read_text(encoding="utf-8").split("\n\n"):
            lines = paragraph.strip().splitlines()
            if function := re.match(r"function ((\w+)[.:]?\w*)\(", lines[-1]):
                member = read_function(lines, function[1])
                if function[1] == function[2]:
                    section = section_for(member.name)
                    section.text = member.text and explain(member)
                    section.forms = member.forms
                elif sections[function[2]].chapter == path.stem:
                    sections[function[2]].functions.append(member)
                else:
                    more = section_for(f"{function[2]} {path.stem}")
                    more.text = f"More functions of {link(function[2])}."
                    more.functions.append(member)
            elif tagged(lines, "class"):
                read_class(lines, section_for)
            elif tagged(lines, "alias"):
                read_alias(lines, section_for)
            elif lines != ["---@meta"]:
                raise ValueError(f"{path.name}: this defines nothing:\n{paragraph}")
    return list(sections.values())


def undescribed(sections: list[Section]) -> list[str]:
    """The names of all that lacks a description."""
    names = [section.name for section in sections if not section.text]
    for section in sections:
        names += [f"{section.name}.{member.name}" for member in section.fields if member.text in ("", "Read-only.")]
        names += [member.name for member in section.functions if not member.text]
    return names


def link(name: str, earlier: Sequence[str] = ()) -> str:
    """Anchors ignore case, and one that repeats an earlier heading's is numbered."""
    repeats = sum(other.lower() == name.lower() for other in earlier)
    return f"[{name}](#{name.lower().replace(' ', '-')}{f'-{repeats}' if repeats else ''})"


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def explain(function: Function) -> str:
    """The description, and then a line for each argument or result. Those that are described alike share a line."""
    names_by_note: dict[str, list[str]] = {}
    for value in function.parameters + function.results:
        if note := " ".join([value.text, *(f"{label}: {fact}." for label, fact in value.facts.items())]).strip():
            names_by_note.setdefault(note, []).append(code(value.name))
    return "<br>".join([function.text, *(f"{', '.join(names)}: {note}" for note, names in names_by_note.items())])


def table(columns: dict[str, list[str]]) -> str:
    """Leaves out the columns that are empty."""
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    return "\n".join([row(*filled), "|---" * len(filled) + "|", *(row(*cells) for cells in zip(*filled.values()))])


def render_section(section: Section) -> str:
    inherits = f" It also has the members of {' and '.join(map(link, section.parents))}." if section.parents else ""
    blocks = [f"### {section.name}", "<br>".join(map(code, section.forms)), section.text + inherits]
    if fields := section.fields:
        blocks.append(
            table(
                {
                    "Name": [code(value.name) + " •" * value.described for value in fields],
                    "Type": [code(value.type) for value in fields],
                    **{label: [value.facts.get(label, "") for value in fields] for label in FACTS},
                    "Description": [value.text for value in fields],
                }
            )
        )
    if functions := section.functions:
        blocks.append(
            table(
                {
                    "Function": ["<br>".join(map(code, function.forms)) for function in functions],
                    "Description": [explain(function) for function in functions],
                }
            )
        )
    return "\n\n".join(filter(None, blocks)) + "\n"


def render(sections: list[Section]) -> str:
    chapters = {title: [section for section in sections if section.chapter == stem] for stem, title in CHAPTERS.items()}
    chapters = {title: members for title, members in chapters.items() if members}
    names = [section.name for section in sections]
    links = {name: link(name, names[:place]) for place, name in enumerate(names)}
    index = "".join(f"- {title}: {', '.join(links[s.name] for s in members)}\n" for title, members in chapters.items())
    pages = [INTRODUCTION, index]
    for title, members in chapters.items():
        pages += [f"## {title}\n", *map(render_section, members)]
    return "\n".join(pages)


if __name__ == "__main__":
    definitions = read_definitions()
    if missing := undescribed(definitions):
        sys.exit("these have no description: " + ", ".join(missing))
    REFERENCE.write_text(render(definitions), encoding="utf-8")

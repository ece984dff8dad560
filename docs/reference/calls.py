"""calls.py writes docs/calls.md, the list of every public call, from the headers' comments.

With --check it only fails if that page is out of date.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/ce"
PAGE = ROOT / "docs/calls.md"

# The core's headers. Each module's are found by its name.
TOPICS = {
    "Running a game": "app runtime timing context result failure log base",
    "Drawing": "frame camera camera_rig sprite shape texture image material parameter mesh geometry target",
    "Text": "text font markup text_value text_layout prompt",
    "Input and the window": "input action bindings focus touch_controls event clipboard window view",
    "Maths": "math trig matrix random",
    "Files and memory": "file mounts allocator memory",
    "Testing and tools": "testing replay snapshot profile zone imgui inspector live_code",
    "Threads, services and extensions": "service task thread clock proxy upload pass_extension",
}
ALSO = {"audio": ["sound", "sound_asset"]}

INTRODUCTION = """# Every call

This page lists each public function with the first sentence of its comment. Follow the link above a table for the
types and the rest. `docs/reference/calls.py` writes the page from the headers, so edit those instead.
"""

COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
CALL = r"^(?!typedef|#)[A-Za-z][^;{(\n]*?\b(ce_\w+)\(([^;{]*)\)(?: CE_PRINTF\([^)]*\))? *[;{]"


def first_sentence(comment: str) -> str:
    text = " ".join(re.sub(r"^/\*\*(<| @file)?|\*/$|\n *\*(?!/)", " ", comment).split())
    return re.split(r"(?<=[.:])(?: (?=[A-Z`\"]|ce_)| - )", text)[0].rstrip(":.") + "."


def argument_names(arguments: str) -> str:
    arguments = re.sub(r"\) CE_PRINTF\(.*|\[\w*\]", "", arguments)
    arguments = re.sub(r"\(\*(\w+)\)\([^)]*\)", r" \1", arguments)
    names = (re.findall(r"\w+|\.\.\.", argument)[-1] for argument in arguments.split(","))
    return ", ".join(name for name in names if name != "void")


def rows(header: Path) -> Iterator[str]:
    """A comment serves the calls that follow it, up to a blank line."""
    text = header.read_text(encoding="utf-8")
    comment, calls = "", []
    for part in re.finditer(rf"{COMMENT}|{CALL}|\n(?=\n)", text, flags=re.M):
        if part[1]:
            if not comment:
                sys.exit(f"{header.relative_to(ROOT)}: {part[1]} has no comment.")
            calls.append(f"`{part[1]}({argument_names(part[2])})`")
            continue
        if calls:
            yield f"| {'<br>'.join(calls)} | {first_sentence(comment).replace('|', '&#124;')} |"
        comment, calls = part[0] if part[0].startswith("/**") else "", []


def group_headers() -> dict[str, list[Path]]:
    groups = {topic: [HEADERS / f"{name}.h" for name in names.split()] for topic, names in TOPICS.items()}
    listed = re.findall(r"set\(module_names ([^)]*)\)", (ROOT / "cmake/modules.cmake").read_text())
    for module in listed[0].split():
        own = [HEADERS / f"{name}.h" for name in [module, *ALSO.get(module, [])]]
        groups[f"ce::{module}"] = own + sorted((HEADERS / module).glob("*.h"))
    groups["Adapters"] = sorted((HEADERS / "adapter").glob("*.h"))
    placed = {header for headers in groups.values() for header in headers}
    for header in set(HEADERS.rglob("*.h")) - placed:
        if any(rows(header)):
            sys.exit(f"{header.relative_to(ROOT)} has no topic in docs/reference/calls.py.")
    return groups


def make_page() -> str:
    groups = group_headers()
    links = (f"[{topic}](#{topic.lower().replace(':', '').replace(',', '').replace(' ', '-')})" for topic in groups)
    lines = [INTRODUCTION, " ·\n".join(links)]
    for topic, headers in groups.items():
        lines += ["", f"## {topic}"]
        for header in headers:
            name = header.relative_to(HEADERS).as_posix()
            if table := list(rows(header)):
                lines += ["", f"| [{name}](../include/ce/{name}) | |", "|---|---|", *table]
    return "\n".join(lines) + "\n"


if sys.argv[1:] != ["--check"]:
    PAGE.write_text(make_page(), encoding="utf-8")
elif PAGE.read_text(encoding="utf-8") != make_page():
    sys.exit("docs/calls.md is out of date. Run: python3 docs/reference/calls.py")

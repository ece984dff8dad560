"""make.py BUILD GALLERY writes a page for each example of a web build: the game beside its source.

An example that opens a file gets the one of examples/ that arguments.json names, with its folder.
"""
import html
import json
import pathlib
import re
import shutil
import string
import sys
import urllib.parse

HERE = pathlib.Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
SOURCES = {".c", ".cpp", ".h", ".frag", ".vert", ".glsl"}
TOKEN = re.compile(
    r"""(?P<comment>/\*.*?\*/|//[^\n]*)|(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"""|(?P<api>\b(?:ce|CE)_\w+)|\w+|.""",
    re.DOTALL,
)


def highlight(code: str) -> str:
    def mark(token: re.Match[str]) -> str:
        text = html.escape(token[0], quote=False)
        return f'<span class="{token.lastgroup}">{text}</span>' if token.lastgroup else text

    return TOKEN.sub(mark, code)


def list_sources(example: pathlib.Path) -> str:
    files = [file for file in example.rglob("*") if file.suffix in SOURCES]
    files.sort(key=lambda file: (file.stem != "main", file))
    return "\n".join(
        f"<details{' open' if file.stem == 'main' else ''}>"
        f"<summary>{html.escape(str(file.relative_to(example)))}</summary>"
        f"<pre>{highlight(file.read_text(encoding='utf-8'))}</pre></details>"
        for file in files + [example / "CMakeLists.txt"]
    )


def copy_argument(file: pathlib.Path, folder: pathlib.Path) -> list[tuple[str, str]]:
    """Returns the query that opens it."""
    shutil.copytree(file.parent, folder / "files")
    query = [("fetch", f"files/{other.name}") for other in sorted(file.parent.iterdir())]
    return query + [("arg", f"/tmp/site/files/{file.name}")]


def make(build: pathlib.Path, gallery: pathlib.Path) -> None:
    arguments = json.loads((HERE / "arguments.json").read_text())
    template = string.Template((HERE / "page.html").read_text(encoding="utf-8"))
    names = sorted(path.name for path in EXAMPLES.iterdir() if (build / f"bin/{path.name}.html").exists())
    shutil.rmtree(gallery, ignore_errors=True)
    shutil.copytree(build / "notices", gallery / "licenses/ce")
    for name in names:
        (gallery / name).mkdir()
        for file in (build / "bin").glob(f"{name}.*"):
            shutil.copy(file, gallery / name)
        query = copy_argument(EXAMPLES / arguments[name], gallery / name) if name in arguments else []
        game = f"{name}/{name}.html?{urllib.parse.urlencode(query)}".rstrip("?")
        links = "\n".join(
            f'<a href="{other}.html"{" aria-current=page" if other == name else ""}>{other}</a>'
            for other in names
        )
        page = template.substitute(
            name=name, game=html.escape(game), links=links, sources=list_sources(EXAMPLES / name)
        )
        (gallery / f"{name}.html").write_text(page, encoding="utf-8")
    shutil.copy(gallery / "first_game.html", gallery / "index.html")


make(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))

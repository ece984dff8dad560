"""filter.py HEADER prints a header as Doxygen should read it, with every line at its own number.

The headers are written for people: their comments are plain text with `code` spans, and one comment
may serve several declarations.
"""
import re
import sys

COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
BEFORE = rf"(?=/\*\* (?!@)){COMMENT}"
AFTER = rf"(?=/\*\*<){COMMENT}"
PLAIN = rf"(?=/\* ){COMMENT}"
DECLARATION = r"(?:#define (\w+)(?:.*\\\n)*[^\n/]*|[a-z][^;{(\n]*?(\w+)\([^*;{][^;{]*;)"


def on_one_line(comment: str) -> str:
    return re.sub(r"\n *(\*(?!/))?", "", comment)


def escape(match: re.Match[str]) -> str:
    """Doxygen would take these for commands, links, tags and dashes, except in code."""
    code = r"`[^`]*`|^ \*     .*|^/\*\*<|@file|\w::(?=\w)"
    special = r"::|--|[\\@<>#%&\"]"
    return re.sub(rf"{code}|({special})", lambda m: "\\" + m[1] if m[1] else m[0], match[0],
                  flags=re.M)


def split_fields(match: re.Match[str]) -> str:
    """Doxygen gives the comment of `int width, height;` to only one of them."""
    before, kind, names, after = (part or "" for part in match.groups())
    first, *others = re.split(r", *", names)
    copies = (on_one_line(f" {before} {kind} {name}; {after}") for name in others)
    return f"{before}{kind} {first}; {after}{''.join(copies)}"


def link_run(match: re.Match[str]) -> str:
    """A comment serves the functions or macros that follow it, up to a blank line or a comment."""
    first = ""

    def link(declaration: re.Match[str]) -> str:
        nonlocal first
        name = declaration[1] or declaration[2] + "()"
        if first and not declaration[3]:
            return f"{declaration[0]} /**< Described with #{first} above. */"
        first = first or name
        return declaration[0]

    return match[1] + re.sub(rf"^{DECLARATION}( *{AFTER})?", link, match[2], flags=re.M)


def open_sections(text: str) -> str:
    """A plain comment between declarations is a heading, and then perhaps a note, for the rest."""
    closing = ""

    def section(match: re.Match[str]) -> str:
        nonlocal closing
        before, closing = closing, "/** @} */ "
        if not match[0].startswith("/*"):
            closing = ""
            return before + match[0]
        title, _, note = on_one_line(match[0].rstrip())[3:-3].partition(". ")
        # A name ends with its line, so this takes the blank line that follows too.
        lines = "\n" * match[0].count("\n")
        return f"{before}/** @name {title.rstrip('.')}{lines} * {note} @{{ */"

    return re.sub(rf"^{PLAIN}\n(?=\n)|^CE_EXTERN_C_END", section, text, flags=re.M)


def convert(text: str) -> str:
    text = re.sub(r"^ *// clang-format .*", "/**/", text, flags=re.M)
    text = re.sub(COMMENT, escape, text)
    field = r"\**\w+(?:\[\w+\])?"
    text = re.sub(rf"(?<=^    )({BEFORE}\n +)?(\w[\w ]*) ({field}(?:, {field})+);( *{AFTER})?",
                  split_fields, text, flags=re.M)
    text = re.sub(rf"^({BEFORE}\n)((?:(?:{DECLARATION}(?: *{AFTER})?|/\*\*/)\n)+)", link_run, text,
                  flags=re.M)
    # Among fields, a plain comment introduces those that follow, so it shows with the first.
    text = re.sub(rf"(?<=^    ){PLAIN}", lambda m: "/*" + m[0][1:], text, flags=re.M)
    return open_sections(text).replace("/**/", "")


with open(sys.argv[1], encoding="utf-8") as header:
    sys.stdout.buffer.write(convert(header.read()).encode())

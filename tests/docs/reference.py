"""Checks where the reference's filter and Doxyfile put the comments of a sample header."""
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]

HEADER = r"""/** @file
 * Part of ce::ui. */
CE_EXTERN_C_BEGIN

typedef struct ce_box {
    int width, height; /**< In pixels. */
    /** Shown
     * in turn. */
    const char *front, *back;
    bool plain;

    /* The rest is for lids. */

    float angle;
} ce_box;

typedef enum ce_side {
    CE_SIDE_NONE,
    CE_SIDE_TOP, /**< As '\n', --top, <top>, #top, %top or `a->top`. */
    /** Below. */
    CE_SIDE_BOTTOM
} ce_side;

/** The limits. */
// clang-format off
#define CE_WIDE(a) \
    (a)
// clang-format on
#define CE_HIGH 2
#define CE_DEEP 3 /**< Its own. */

/* Lids. Any thread. */

/** Both creak. */
void ce_open(ce_box *box,
             void (*done)(void));
void ce_shut(ce_box *box, const char *format, ...) CE_PRINTF(2, 3);

void ce_shake(ce_box *box);

CE_EXTERN_C_END
"""

EXPECTED = {
    "width": "In pixels.", "height": "In pixels.",
    "front": "Shown in turn.", "back": "Shown in turn.",
    "plain": "", "angle": "The rest is for lids.",
    "ce_side": "", "CE_SIDE_NONE": "", "CE_SIDE_BOTTOM": "Below.",
    "CE_SIDE_TOP": r"As '\n', --top, <top>, #top, %top or a->top.",
    "CE_WIDE": "The limits.", "CE_HIGH": "Described with CE_WIDE above.", "CE_DEEP": "Its own.",
    "Lids": "Any thread.",
    "ce_open": "Both creak.", "ce_shut": "Described with ce_open() above.", "ce_shake": "",
}


def describe(header):
    """Gives the text that Doxygen has for each name."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.h").write_text(header)
        settings = (ROOT / "docs/reference/Doxyfile").read_text() + f"""
            INPUT = "{folder}"
            OUTPUT_DIRECTORY = "{folder}"
            USE_MDFILE_AS_MAINPAGE =
            GENERATE_HTML = NO
            GENERATE_XML = YES\n"""
        subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=ROOT, check=True,
                       capture_output=True)
        texts = {}
        for file in Path(folder).glob("xml/[!iD]*.xml"):
            for element in ElementTree.parse(file).iter():
                name = element.findtext("name") or element.findtext("header")
                parts = ("".join(part.itertext()) for part in element if "description" in part.tag)
                if name and not texts.get(name):
                    texts[name] = " ".join(" ".join(parts).split())
        return texts


class Reference(unittest.TestCase):
    maxDiff = None

    def test_comments_land_on_their_declarations(self):
        self.assertEqual(describe(HEADER), EXPECTED)

    def test_a_warning_is_an_error(self):
        with self.assertRaises(subprocess.CalledProcessError):
            describe(HEADER.replace("@file", "@file missing.h"))


unittest.main()

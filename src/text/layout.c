#include "text/layout.h"

#include <string.h>

size_t cei_layout_packed_size(const cei_layout *layout) {
    return sizeof *layout + layout->line_count * sizeof(cei_line) +
           layout->look_count * sizeof(cei_look) + layout->glyph_count * sizeof(cei_glyph) +
           layout->cell_count * sizeof(cei_cell) + layout->stop_count;
}

static char *append(char *end, const void *items, size_t size) {
    if (size > 0) memcpy(end, items, size);
    return end + size;
}

void cei_layout_pack(const cei_layout *layout, void *packed) {
    char *end = append(packed, layout, sizeof *layout);
    end = append(end, layout->lines, layout->line_count * sizeof(cei_line));
    end = append(end, layout->looks, layout->look_count * sizeof(cei_look));
    end = append(end, layout->glyphs, layout->glyph_count * sizeof(cei_glyph));
    end = append(end, layout->cells, layout->cell_count * sizeof(cei_cell));
    append(end, layout->stops, layout->stop_count);
}

cei_layout cei_layout_unpack(const void *packed) {
    const cei_layout *header = packed;
    cei_layout layout = *header;
    layout.lines = (const cei_line *)(header + 1);
    layout.looks = (const cei_look *)(layout.lines + layout.line_count);
    layout.glyphs = (const cei_glyph *)(layout.looks + layout.look_count);
    layout.cells = (const cei_cell *)(layout.glyphs + layout.glyph_count);
    layout.stops = (const uint8_t *)(layout.cells + layout.cell_count);
    return layout;
}

const cei_line *cei_layout_line_at(const cei_layout *layout, double y) {
    size_t low = 0, high = layout->line_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(layout->lines[middle].top <= y ? &low : &high) = middle;
    }
    return &layout->lines[low];
}

#include "text/lookups.h"

#include <hb-aat.h>
#include <hb-ot.h>

enum {
    /* Offsets may share their targets, so a small table can list any number of rules. */
    RULES_READ_AT_MOST = 1 << 20
};

typedef struct layout_table {
    hb_tag_t tag;
    uint32_t chained_type, extension_type;
    cei_sfnt data;
    long budget;
} layout_table;

static size_t follow(const layout_table *table, size_t base, size_t field) {
    return base + cei_sfnt_16(table->data, base + field);
}

/* A rule starts with its counted backtrack, and the count of its input follows. */
static bool rule_is_long(layout_table *table, size_t rule) {
    const size_t backtrack = cei_sfnt_16(table->data, rule);
    return --table->budget < 0 || cei_sfnt_16(table->data, rule + 2 + 2 * backtrack) > 1;
}

static bool chain_has_long_rule(layout_table *table, size_t chain) {
    const uint32_t format = cei_sfnt_16(table->data, chain);
    if (format == 3) return rule_is_long(table, chain + 2);
    const size_t sets = format == 1 ? 4 : 10;
    for (size_t i = 0; i < cei_sfnt_16(table->data, chain + sets); i++) {
        const size_t set = follow(table, chain, sets + 2 + 2 * i);
        if (--table->budget < 0) return true;
        for (size_t k = 0; set != chain && k < cei_sfnt_16(table->data, set); k++)
            if (rule_is_long(table, follow(table, set, 2 + 2 * k))) return true;
    }
    return false;
}

static bool lookup_has_long_rule(layout_table *table, size_t index) {
    const size_t lookup = follow(table, follow(table, 0, 8), 2 + 2 * index);
    for (size_t i = 0; i < cei_sfnt_16(table->data, lookup + 4); i++) {
        uint32_t type = cei_sfnt_16(table->data, lookup);
        size_t subtable = follow(table, lookup, 6 + 2 * i);
        if (type == table->extension_type) {
            type = cei_sfnt_16(table->data, subtable + 2);
            subtable += cei_sfnt_32(table->data, subtable + 4);
        }
        if (--table->budget < 0) return true;
        if (type == table->chained_type && chain_has_long_rule(table, subtable)) return true;
    }
    return false;
}

static cei_sfnt data_of(hb_blob_t *blob) {
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(blob, &size);
    return (cei_sfnt){(const unsigned char *)bytes, size};
}

static bool table_is_flagged(hb_face_t *face, hb_shape_plan_t *plan, layout_table table) {
    hb_blob_t *blob = hb_face_reference_table(face, table.tag);
    table.data = data_of(blob);
    table.budget = RULES_READ_AT_MOST;
    hb_set_t *lookups = hb_set_create();
    hb_ot_shape_plan_collect_lookups(plan, table.tag, lookups);
    bool flagged = hb_set_allocation_successful(lookups) && cei_sfnt_16(table.data, 0) <= 1;
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; flagged && hb_set_next(lookups, &index);)
        flagged = !lookup_has_long_rule(&table, index);
    hb_set_destroy(lookups);
    hb_blob_destroy(blob);
    return flagged;
}

static bool has_random_alternates(hb_face_t *face) {
    hb_tag_t tag = 0;
    for (unsigned i = 0, count = 1; count == 1; i++) {
        hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, i, &count, &tag);
        if (tag == HB_TAG('r', 'a', 'n', 'd')) return true;
    }
    return false;
}

static bool has_apple_tables(hb_face_t *face) {
    hb_blob_t *kerning = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n'));
    const bool apple_kerning = cei_sfnt_16(data_of(kerning), 0) != 0;
    hb_blob_destroy(kerning);
    return apple_kerning || hb_aat_layout_has_substitution(face) ||
           hb_aat_layout_has_positioning(face) || hb_aat_layout_has_tracking(face);
}

bool cei_lookups_are_all_flagged(const cei_face *face, const hb_segment_properties_t *properties) {
    static const char *const shapers[] = {"ot", NULL};
    hb_face_t *tables = hb_font_get_face(face->shaper);
    if (has_apple_tables(tables) || has_random_alternates(tables)) return false;
    unsigned axes = 0;
    const int *coordinates = hb_font_get_var_coords_normalized(face->shaper, &axes);
    hb_shape_plan_t *plan =
        hb_shape_plan_create_cached2(tables, properties, NULL, 0, coordinates, axes, shapers);
    const layout_table substitution = {HB_OT_TAG_GSUB, .chained_type = 6, .extension_type = 7};
    const layout_table positioning = {HB_OT_TAG_GPOS, .chained_type = 8, .extension_type = 9};
    const bool flagged = plan != hb_shape_plan_get_empty() &&
                         table_is_flagged(tables, plan, substitution) &&
                         table_is_flagged(tables, plan, positioning);
    hb_shape_plan_destroy(plan);
    return flagged;
}

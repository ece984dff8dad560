/* Reads the JSON that Aseprite or TexturePacker exports beside a sprite sheet. */
#include "base/check.h"
#include "modules/assets/load/document.h"
#include "modules/assets/sheet/repack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FARTHEST = 1 << 20 /* Pixels from a frame's corner. */
};

typedef struct sheet_reader {
    cei_load load;
    cei_sheet_content *content;
    ce_animation_sheet_desc desc;
    cei_gallery_use *sharing;
    ce_animation_frame *frames;
    bool *turned; /* For each frame. */
    bool any_turned;
} sheet_reader;

static const cei_node *needed_object(const cei_node *node, const char *name) {
    return cei_node_require(node, name) ? cei_node_child(node, name, CEI_NODE_OBJECT) : NULL;
}

static int needed_int(const cei_node *node, const char *name, int least, int most) {
    cei_node_require(node, name);
    return cei_node_int(node, name, least, least, most);
}

static ce_region read_region(const cei_node *node) {
    ce_region region;
    region.x = needed_int(node, "x", -FARTHEST, FARTHEST);
    region.y = needed_int(node, "y", -FARTHEST, FARTHEST);
    region.width = needed_int(node, "w", 0, FARTHEST);
    region.height = needed_int(node, "h", 0, FARTHEST);
    return region;
}

static const char *last_part(const char *path) {
    for (const char *at = path; *at; at++) {
        if (*at == '/' || *at == '\\') path = at + 1;
    }
    return path;
}

static bool try_image(const cei_node *source, const char *name, ce_path *path, ce_bytes *file) {
    return cei_load_resolve(source, name, path) &&
           cei_load_bytes(source->document->load, source, path->text, CE_LOAD_BYTE_LIMIT, file);
}

/* Older versions write the image's path as the artist gave it, which is of the artist's machine.
 * And artists rename both files after the export. */
static bool read_image_file(cei_load *load, const cei_node *source, ce_path *path, ce_bytes *file) {
    const char *name = cei_node_text(source, NULL, ""), *bare = last_part(name);
    if (try_image(source, name, path, file)) return true;
    const ce_result first = load->result;
    if (first != CE_ERROR_NOT_FOUND && first != CE_ERROR_IO) return false;
    char cause[CE_MESSAGE_SIZE];
    ce_copy_name(cause, sizeof cause, ce_error_message());

    const char *own = last_part(source->document->path), *own_end = strrchr(own, '.');
    const char *extension = strrchr(bare, '.');
    ce_path renamed;
    snprintf(renamed.text, sizeof renamed.text, "%.*s%s",
             (int)(own_end ? (size_t)(own_end - own) : strlen(own)), own,
             extension ? extension : ".png");
    const char *const others[] = {bare, renamed.text};
    for (size_t i = 0; i < CE_COUNT_OF(others); i++) {
        if (!others[i][0] || strcmp(others[i], name) == 0) continue;
        load->result = CE_OK;
        if (try_image(source, others[i], path, file)) return true;
        if (load->result != CE_ERROR_NOT_FOUND) return false;
    }
    load->result = ce_fail(first, "%s", cause);
    return false;
}

static void read_image(sheet_reader *r, const cei_node *meta, const cei_node *list) {
    const cei_node *source = cei_node_require(meta, "image") ? cei_node_find(meta, "image") : NULL;
    const size_t count = r->content->sheet.frame_count;
    const cei_picture_edit edit = r->any_turned
                                      ? cei_repack_frames(list, r->frames, r->turned, count)
                                      : (cei_picture_edit){0};
    ce_path path;
    ce_bytes file;
    if (!source || !read_image_file(&r->load, source, &path, &file)) return;
    const cei_loaded_image *picture = r->content->picture = cei_load_picture(
        source, r->sharing, &file, edit, (ce_texture_desc){path.text, .filter = r->desc.filter});
    if (!picture) return;
    const ce_animation_frame *frame = r->frames;
    for (const cei_node *node = list->first; node; node = cei_node_next(node), frame++)
        cei_load_try(&r->load, node,
                     cei_check_frame(frame->source, picture->width, picture->height));
    if (!cei_load_ok(&r->load)) return;
    cei_load_try(
        &r->load, source,
        ce_sheet_create(r->load.context, picture->texture, NULL, &r->content->sheet.pixels));
}

/* With inner padding, a frame is larger than its trimmed pixels by as much on each side. */
static ce_region without_padding(ce_region frame, const cei_node *trim) {
    const int width = cei_node_int(trim, "w", 0, 0, FARTHEST);
    const int height = cei_node_int(trim, "h", 0, 0, FARTHEST);
    const int padding = (frame.width - width) / 2;
    if (width < 1 || height < 1 || padding < 1 || frame.height != height + 2 * padding)
        return frame;
    return (ce_region){frame.x + padding, frame.y + padding, width, height};
}

static ce_animation_frame read_frame(sheet_reader *r, const cei_node *node) {
    const ce_region source = read_region(needed_object(node, "frame"));
    const cei_node *trim = cei_node_child(node, "spriteSourceSize", CEI_NODE_OBJECT);
    const cei_node *whole = cei_node_child(node, "sourceSize", CEI_NODE_OBJECT);
    const ce_vec2 size = {cei_node_float(whole, "w", (float)source.width),
                          cei_node_float(whole, "h", (float)source.height)};
    /* TexturePacker's, as a fraction of that size. Its export for PixiJS has the other name. */
    const cei_node *pivot = cei_node_child(node, "pivot", CEI_NODE_OBJECT);
    if (!pivot) pivot = cei_node_child(node, "anchor", CEI_NODE_OBJECT);
    return (ce_animation_frame){
        .name = cei_load_keep_text(&r->load, cei_node_text(node, "filename", node->name)),
        .source = without_padding(source, trim),
        .trim = {cei_node_float(trim, "x", 0), cei_node_float(trim, "y", 0)},
        .size = size,
        .pivot = {size.x * cei_node_float(pivot, "x", 0.5f),
                  size.y * cei_node_float(pivot, "y", 0.5f)},
        .duration_ms = cei_node_int(node, "duration", 100, 1, CE_ANIMATION_DURATION_LIMIT)};
}

/* The hash and the array differ only in where a frame's name is. */
static void read_frames(sheet_reader *r, const cei_node *list) {
    const size_t count = cei_node_count(list->first);
    if (count == 0) cei_node_fail(list, CE_ERROR_FORMAT, "the sheet has no frames");
    if (count > CE_ANIMATION_FRAME_LIMIT)
        cei_node_fail(list, CE_ERROR_LIMIT, "the sheet has more than %d frames",
                      CE_ANIMATION_FRAME_LIMIT);
    r->frames = cei_load_keep(&r->load, count, sizeof *r->frames);
    r->turned = cei_load_scratch(&r->load, count, sizeof *r->turned);
    if (!r->frames || !r->turned) return;
    size_t i = 0;
    for (const cei_node *node = list->first; node; node = cei_node_next(node), i++) {
        r->frames[i] = read_frame(r, node);
        r->turned[i] = cei_node_bool(node, "rotated", false);
        r->any_turned |= r->turned[i];
    }
    cei_sheet_content_set_frames(r->content, r->frames, count);
}

static ce_clip read_tag(const ce_animation_sheet *sheet, const cei_node *node) {
    ce_clip clip = {.sheet = sheet,
                    .name = cei_node_keep(node, "name"),
                    .user_data = cei_node_keep(node, "data")};
    clip.first = needed_int(node, "from", 0, INT32_MAX - 1);
    clip.last = needed_int(node, "to", clip.first, INT32_MAX - 1);
    clip.direction = (ce_clip_direction)cei_node_choice(
        node, "direction", "forward, reverse, pingpong, pingpong_reverse");
    clip.repeat = cei_node_int(node, "repeat", 0, 0, INT32_MAX);
    return clip;
}

/* Only tags that could not be renumbered can be at fault, and those are in the file's order. */
static void check_clips(const ce_animation_sheet *sheet, const cei_node *node) {
    for (size_t i = 0; node && i < sheet->clip_count; i++, node = cei_node_next(node)) {
        if ((size_t)sheet->clips[i].last >= sheet->frame_count)
            cei_node_fail(node, CE_ERROR_FORMAT,
                          "the tag \"%.60s\" ends on frame %d, and the last is %zu; export all "
                          "frames, the empty ones too",
                          sheet->clips[i].name, sheet->clips[i].last, sheet->frame_count - 1);
    }
}

static void read_tags(sheet_reader *r, const cei_node *first) {
    ce_animation_sheet *sheet = &r->content->sheet;
    ce_clip *clips = cei_load_keep(&r->load, cei_node_count(first), sizeof *clips);
    sheet->clips = clips;
    for (const cei_node *node = first; clips && node; node = cei_node_next(node))
        clips[sheet->clip_count++] = read_tag(sheet, node);
}

/* In the file, the centre and the pivot are counted from the corner of the bounds. */
static ce_slice_key read_key(const cei_node *node) {
    const ce_region box = read_region(needed_object(node, "bounds"));
    const cei_node *centre = cei_node_child(node, "center", CEI_NODE_OBJECT);
    const cei_node *pivot = cei_node_child(node, "pivot", CEI_NODE_OBJECT);
    ce_slice_key key = {.frame = cei_node_int(node, "frame", 0, 0, INT32_MAX),
                        .bounds = {(float)box.x, (float)box.y, (float)box.width, (float)box.height},
                        .has_borders = centre != NULL,
                        .has_pivot = pivot != NULL};
    key.pivot.x = key.bounds.x + cei_node_float(pivot, "x", key.bounds.width / 2);
    key.pivot.y = key.bounds.y + cei_node_float(pivot, "y", key.bounds.height / 2);
    if (!centre) return key;
    const ce_region inner = read_region(centre);
    key.borders = (ce_borders){inner.x, inner.y, box.width - inner.x - inner.width,
                               box.height - inner.y - inner.height};
    return key;
}

static int compare_keys(const void *a, const void *b) {
    return ((const ce_slice_key *)a)->frame - ((const ce_slice_key *)b)->frame;
}

static ce_slice read_slice(sheet_reader *r, const cei_node *node) {
    const cei_node *first = cei_node_first(node, "keys", "");
    ce_slice_key *keys = cei_load_keep(&r->load, cei_node_count(first), sizeof *keys);
    ce_slice slice = {cei_node_keep(node, "name"), cei_node_keep(node, "data"), keys, 0};
    if (!keys) return slice;
    for (const cei_node *key = first; key; key = cei_node_next(key))
        keys[slice.key_count++] = read_key(key);
    qsort(keys, slice.key_count, sizeof *keys, compare_keys);
    return slice;
}

static void read_slices(sheet_reader *r, const cei_node *first) {
    ce_slice *slices = cei_load_keep(&r->load, cei_node_count(first), sizeof *slices);
    r->content->sheet.slices = slices;
    for (const cei_node *node = first; slices && node; node = cei_node_next(node))
        slices[r->content->sheet.slice_count++] = read_slice(r, node);
}

static const ce_slice *only_slice_with_pivot(const ce_animation_sheet *sheet) {
    const ce_slice *found = NULL;
    for (size_t i = 0; i < sheet->slice_count; i++) {
        const ce_slice *slice = &sheet->slices[i];
        bool has_pivot = false;
        for (size_t j = 0; j < slice->key_count; j++) has_pivot |= slice->keys[j].has_pivot;
        if (has_pivot && found) return NULL;
        if (has_pivot) found = slice;
    }
    return found;
}

/* Where the slice is absent the pivot stays where it was, so that the sprite does not jump. */
static void set_pivots(sheet_reader *r, const cei_node *meta) {
    const ce_animation_sheet *sheet = &r->content->sheet;
    const char *wanted = r->desc.pivot_slice;
    const ce_slice *slice = ce_animation_sheet_find_slice(sheet, wanted ? wanted : "pivot");
    if (!slice && wanted)
        cei_node_fail(meta, CE_ERROR_NOT_FOUND, "there is no slice \"%.60s\" to give the pivots",
                      wanted);
    if (!slice) slice = only_slice_with_pivot(sheet);
    if (!slice || slice->key_count == 0) return;
    ce_vec2 pivot = slice->keys[0].pivot;
    for (size_t i = 0; i < sheet->frame_count; i++) {
        const ce_slice_key *key = ce_slice_at(slice, (int)i);
        if (key) pivot = key->pivot;
        r->frames[i].pivot = pivot;
    }
}

static void read_sheet(sheet_reader *r, const cei_node *root) {
    const cei_node *frames = root->document->xml ? NULL : cei_node_find(root, "frames");
    if (!frames) {
        cei_node_fail(root, CE_ERROR_FORMAT, "it is not Aseprite's JSON: \"frames\" is missing");
        return;
    }
    const cei_node *meta = needed_object(root, "meta");
    const cei_node *tags = cei_node_first(meta, "frameTags", "");
    read_frames(r, frames);
    read_image(r, meta, frames);
    read_tags(r, tags);
    read_slices(r, cei_node_first(meta, "slices", ""));
    if (!meta || !cei_load_ok(&r->load)) return;
    cei_sheet_renumber(&r->content->sheet, meta);
    check_clips(&r->content->sheet, tags);
    set_pivots(r, meta);
}

ce_result cei_sheet_load(ce_context *context, const char *path, ce_animation_sheet_desc desc,
                         cei_gallery_use *sharing, const ce_animation_sheet **sheet) {
    ce_path tidy;
    CE_TRY(ce_path_resolve(NULL, path, &tidy));
    sheet_reader r = {.content = cei_sheet_content_create(context), desc, sharing};
    if (!r.content) return CE_ERROR_MEMORY;
    r.load = cei_load_begin(context, r.desc.files, &r.content->stash);
    cei_document document;
    if (cei_document_open(&document, &r.load, NULL, tidy.text)) {
        read_sheet(&r, document.root);
        cei_document_close(&document);
    }
    return cei_sheet_content_finish(r.content, cei_load_end(&r.load), sheet);
}

ce_result ce_animation_sheet_load(ce_context *context, const char *path,
                                  const ce_animation_sheet_desc *desc,
                                  const ce_animation_sheet **sheet) {
    CEI_REQUIRE(sheet);
    *sheet = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    CE_TRY(cei_sheet_load(context, path, desc ? *desc : (ce_animation_sheet_desc){0}, NULL, sheet));
    cei_sheet_give_to_game(*sheet);
    return CE_OK;
}

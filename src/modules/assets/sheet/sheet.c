#include "modules/assets/sheet/sheet.h"

#include <ce/context.h>
#include <ce/proxy.h>

#include <string.h>

cei_sheet_content *cei_sheet_content_create(ce_context *context) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    cei_sheet_content *content = ce_allocate(allocator, sizeof *content);
    if (content)
        *content = (cei_sheet_content){
            .sheet.user_data = "", .context = context, .stash.allocator = allocator, .users = 1};
    return content;
}

void cei_sheet_content_set_frames(cei_sheet_content *content, ce_animation_frame *frames,
                                  size_t count) {
    for (size_t i = 1; i < count; i++)
        frames[i].start_ms = frames[i - 1].start_ms + frames[i - 1].duration_ms;
    content->sheet.frames = frames;
    content->sheet.frame_count = count;
    content->sheet.all = (ce_clip){&content->sheet, "", "", .last = (int)count - 1};
}

/* It reads only a few letters, with no loop. Clips of one sheet often share their start or end. */
static size_t hint_of(const char *name) {
    const unsigned char *letters = (const unsigned char *)name;
    const uint32_t length = (uint32_t)strlen(name);
    const uint32_t sample = (uint32_t)letters[0] << 24 | (uint32_t)letters[length / 2] << 16 |
                            (uint32_t)letters[length - (length > 0)] << 8;
    return ((sample + length) * UINT32_C(0x9E3779B1) >> 24) % CEI_CLIP_HINTS;
}

const ce_clip *cei_sheet_find_clip(const ce_animation_sheet *sheet, const char *name) {
    if (!sheet) return NULL;
    const size_t hint = ((const cei_sheet_content *)sheet)->clip_hints[hint_of(name)];
    if (hint < sheet->clip_count && strcmp(sheet->clips[hint].name, name) == 0)
        return &sheet->clips[hint];
    return ce_animation_sheet_find_clip(sheet, name);
}

ce_result cei_sheet_content_finish(cei_sheet_content *content, ce_result result,
                                   const ce_animation_sheet **sheet) {
    /* From the last, so that the first of two with one name is found. */
    for (size_t i = result == CE_OK ? content->sheet.clip_count : 0; i-- > 0;)
        if (i <= UINT16_MAX)
            content->clip_hints[hint_of(content->sheet.clips[i].name)] = (uint16_t)i;
    if (result != CE_OK) cei_sheet_drop(&content->sheet);
    *sheet = result == CE_OK ? &content->sheet : NULL;
    return result;
}

static void destroy_left_over(void *sheet) {
    cei_sheet_drop(sheet);
}

void cei_sheet_give_to_game(const ce_animation_sheet *sheet) {
    cei_sheet_content *content = (cei_sheet_content *)sheet;
    ce_cleanup_add(content->context, &content->cleanup, destroy_left_over, content);
}

void cei_sheet_adopt(void *sheet, uint64_t asset, void *older) {
    cei_sheet_content *content = sheet;
    content->asset = asset;
    content->older = older;
    if (older) content->older->newer = content;
}

const ce_animation_sheet *ce_animation_sheet_get_latest(const ce_animation_sheet *sheet) {
    const cei_sheet_content *content = (const cei_sheet_content *)sheet;
    while (content && content->newer) content = content->newer;
    return (const ce_animation_sheet *)content;
}

void ce_animation_sheet_destroy(const ce_animation_sheet *sheet) {
    cei_sheet_content *content = (cei_sheet_content *)sheet;
    /* The cleanup stands for the game's own use, which a store's sheet does not have. */
    if (!content || !content->cleanup.context) return;
    ce_cleanup_remove(&content->cleanup);
    cei_sheet_drop(sheet);
}

void ce_animation_sheet_hold(const ce_animation_sheet *sheet) {
    cei_sheet_content *content = (cei_sheet_content *)sheet;
    if (!content) return;
    content->users++;
    if (content->asset) ce_resource_hold(content->context, content->asset);
}

void ce_animation_sheet_let_go(const ce_animation_sheet *sheet) {
    const cei_sheet_content *content = (const cei_sheet_content *)sheet;
    if (content && content->asset) ce_resource_let_go(content->context, content->asset);
    cei_sheet_drop(sheet);
}

void cei_sheet_drop(const ce_animation_sheet *sheet) {
    cei_sheet_content *content = (cei_sheet_content *)sheet;
    if (!content || --content->users > 0) return;
    if (content->older) content->older->newer = content->newer;
    if (content->newer) content->newer->older = content->older;
    ce_sheet_release(content->context, sheet->pixels);
    cei_loaded_image_release(content->picture);
    if (content->grid_texture.id) ce_resource_let_go(content->context, content->grid_texture.id);
    cei_stash_free(&content->stash);
    ce_free(content->stash.allocator, content);
}

ce_texture ce_animation_sheet_get_texture(const ce_animation_sheet *sheet) {
    const cei_sheet_content *content = (const cei_sheet_content *)sheet;
    if (!content) return (ce_texture){0};
    return content->picture ? content->picture->texture : content->grid_texture;
}

/* Games look a name up for each sprite, and most names differ in their first letter. */
static bool is_same_name(const char *a, const char *b) {
    return a[0] == b[0] && strcmp(a, b) == 0;
}

const ce_clip *ce_animation_sheet_find_clip(const ce_animation_sheet *sheet, const char *name) {
    for (size_t i = 0; sheet && name && i < sheet->clip_count; i++) {
        if (is_same_name(sheet->clips[i].name, name)) return &sheet->clips[i];
    }
    return NULL;
}

const ce_slice *ce_animation_sheet_find_slice(const ce_animation_sheet *sheet, const char *name) {
    for (size_t i = 0; sheet && name && i < sheet->slice_count; i++) {
        if (is_same_name(sheet->slices[i].name, name)) return &sheet->slices[i];
    }
    return NULL;
}

const ce_slice_key *ce_slice_at(const ce_slice *slice, int frame) {
    size_t begun = 0; /* Keys that start no later. */
    for (size_t high = slice ? slice->key_count : 0; begun < high;) {
        const size_t middle = (begun + high) / 2;
        if (slice->keys[middle].frame <= frame) {
            begun = middle + 1;
        } else {
            high = middle;
        }
    }
    const ce_slice_key *key = begun > 0 ? &slice->keys[begun - 1] : NULL;
    return key && key->bounds.width > 0 && key->bounds.height > 0 ? key : NULL;
}

ce_vec2 ce_animation_frame_point(const ce_animation_frame *frame, ce_vec2 point, unsigned flips) {
    const ce_vec2 away = frame ? ce_vec2_subtract(point, frame->pivot) : point;
    return (ce_vec2){flips & CE_FLIP_X ? -away.x : away.x, flips & CE_FLIP_Y ? -away.y : away.y};
}

ce_rect ce_animation_frame_rect(const ce_animation_frame *frame, ce_rect rect, unsigned flips) {
    const ce_vec2 corner = {rect.x + (flips & CE_FLIP_X ? rect.width : 0),
                            rect.y + (flips & CE_FLIP_Y ? rect.height : 0)};
    const ce_vec2 top_left = ce_animation_frame_point(frame, corner, flips);
    return (ce_rect){top_left.x, top_left.y, rect.width, rect.height};
}

ce_sprite ce_animation_sheet_sprite(const ce_animation_sheet *sheet, int frame, ce_vec2 position,
                                    unsigned flips) {
    ce_sprite sprite = ce_sprite_at((ce_texture){0}, position);
    if (!sheet || frame < 0 || (size_t)frame >= sheet->frame_count) return sprite;
    const ce_animation_frame *shown = &sheet->frames[frame];
    const ce_rect trimmed = {shown->trim.x, shown->trim.y, (float)shown->source.width,
                             (float)shown->source.height};
    const ce_rect placed = ce_animation_frame_rect(shown, trimmed, flips);
    sprite.sheet = sheet->pixels;
    sprite.source = shown->source;
    sprite.origin = (ce_vec2){-placed.x / placed.width, -placed.y / placed.height};
    sprite.flip_x = flips & CE_FLIP_X;
    sprite.flip_y = flips & CE_FLIP_Y;
    return sprite;
}

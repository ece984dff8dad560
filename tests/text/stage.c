#include "text/stage.h"

#include <math.h>

static ce_result create_texture(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object) {
    const size_t size = (size_t)texture->width * (size_t)texture->height;
    assert_int_equal(texture->format, CE_PIXEL_COVERAGE);
    void *copy = memcpy(malloc(size), pixels, size);
    memcpy(object, &copy, sizeof copy);
    ((stage *)self)->textures++;
    return CE_OK;
}

static uint8_t *texels_of(const ce_texture_view *texture) {
    uint8_t *texels = NULL;
    memcpy(&texels, &texture->object, sizeof texels);
    return texels;
}

static ce_result write_texture(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels) {
    static const uint8_t blank[CEI_PAGE_SIDE];
    const size_t width = (size_t)region.width;
    for (size_t y = 0; y < (size_t)region.height; y++) {
        uint8_t *row = texels_of(texture) + ((size_t)region.y + y) * CEI_PAGE_SIDE + region.x;
        if (memcmp(row, blank, width) != 0) fail_msg("ink was overwritten");
        memcpy(row, (const uint8_t *)pixels + y * width, width);
    }
    ((stage *)self)->writes++;
    return CE_OK;
}

static void destroy_texture(void *self, const ce_texture_view *texture) {
    free(texels_of(texture));
    ((stage *)self)->textures--;
}

static ce_result get_progress(void *self, ce_gpu_progress *progress) {
    (void)self;
    *progress = (ce_gpu_progress){0};
    return CE_OK;
}

stage *stage_create(void) {
    static const ce_provider_vtable provider = {create_texture, write_texture, destroy_texture,
                                                get_progress};
    stage *s = calloc(1, sizeof *s);
    s->allocator = test_heap_allocator(&s->heap);
    s->view = (ce_view){{STAGE_WIDTH, STAGE_HEIGHT}, STAGE_WIDTH, STAGE_HEIGHT, 1, false};
    cei_resources_init(&s->resources, &s->allocator, 1, (size_t)64 << 20);
    cei_resources_start(&s->resources, &provider, s, 0);
    assert_ok(cei_text_create(&s->resources, &s->text));
    cei_frame_init(&s->frame, &s->resources.table, s->text);
    return s;
}

void stage_destroy(stage *s) {
    cei_frame_deinit(&s->frame);
    cei_text_destroy(s->text);
    assert_ok(cei_resources_maintain(&s->resources));
    assert_int_equal(s->textures, 0);
    cei_resources_stop(&s->resources);
    cei_resources_deinit(&s->resources);
    assert_int_equal(s->heap.live_bytes, 0);
    free(s);
}

int stage_set_up(void **state) {
    *state = stage_create();
    return 0;
}

int stage_tear_down(void **state) {
    stage_destroy(*state);
    return 0;
}

ce_pass *stage_begin(stage *s, const ce_camera *camera) {
    cei_frame_recycle(&s->frame);
    assert_ok(cei_frame_begin(&s->frame, ++s->serial, &s->view, s->interpolates));
    return ce_frame_begin_pass(&s->frame, &(ce_pass_desc){.camera = camera});
}

ce_result stage_end(stage *s) {
    assert_ok(cei_resources_maintain(&s->resources));
    return cei_frame_end(&s->frame);
}

void stage_show(stage *s, const ce_camera *camera, const char *text, ce_vec2 position, float size) {
    const ce_text_style style = style_of_size(size);
    assert_ok(ce_draw_text(stage_begin(s, camera), text, position, &style));
    assert_ok(stage_end(s));
}

/* Through the matrices that a renderer gets. */
static ce_rect pixels_of(const ce_pass_view *pass, ce_vec2 corner, ce_vec2 size) {
    const float *view = pass->view;
    const float *projection = pass->projection;
    const float half_width = (float)pass->viewport.width / 2;
    const float half_height = (float)pass->viewport.height / 2;
    const float x = (corner.x * view[0] + view[12]) * projection[0] + projection[12];
    const float y = (corner.y * view[5] + view[13]) * projection[5] + projection[13];
    return (ce_rect){(float)pass->viewport.x + (1 + x) * half_width,
                     (float)pass->viewport.y + (1 - y) * half_height,
                     size.x * view[0] * projection[0] * half_width,
                     -size.y * view[5] * projection[5] * half_height};
}

stage_glyph stage_glyph_at(stage *s, size_t index) {
    assert_true(index < s->frame.sprites);
    const ce_pass_view *pass = cei_frame_play(&s->frame, &s->view, 1).passes;
    const ce_sprite_batch *batch = pass->batches;
    for (; index >= batch->count; batch++) index -= batch->count;
    ce_moving_sprite_record record = {0};
    if (batch->moving) {
        record = ((const ce_moving_sprite_record *)batch->records)[index];
    } else {
        record.now = ((const ce_sprite_record *)batch->records)[index];
    }
    const ce_sprite_record *now = &record.now;
    const ce_vec2 corner = {now->position.x - (0.5f + record.pivot.x) * now->size.x,
                            now->position.y - (0.5f + record.pivot.y) * now->size.y};
    return (stage_glyph){.pixels = pixels_of(pass, corner, now->size),
                         .source = {now->source[0], now->source[1], now->source[2] - now->source[0],
                                    now->source[3] - now->source[1]},
                         .page = texels_of(batch->textures[now->bits & CE_RECORD_TEXTURE_MASK]),
                         .tint = now->tint,
                         .back = record.back_position};
}

static void paint_glyph(const stage_glyph *glyph, stage_picture *picture) {
    const ce_region source = glyph->source;
    const int left = (int)lroundf(glyph->pixels.x);
    const int top = (int)lroundf(glyph->pixels.y);
    assert_near(glyph->pixels.x, left, 0.002);
    assert_near(glyph->pixels.y, top, 0.002);
    assert_near(glyph->pixels.width, source.width, 0.002);
    assert_near(glyph->pixels.height, source.height, 0.002);
    for (int y = top; y < top + source.height; y++) {
        for (int x = left; x < left + source.width; x++) {
            if (x < 0 || y < 0 || x >= STAGE_WIDTH || y >= STAGE_HEIGHT) continue;
            const int sum = picture->ink[y][x] +
                            glyph->page[(source.y + y - top) * CEI_PAGE_SIDE + source.x + x - left];
            picture->ink[y][x] = (uint8_t)(sum < 255 ? sum : 255);
        }
    }
}

void stage_paint(stage *s, stage_picture *picture) {
    memset(picture, 0, sizeof *picture);
    assert_true(s->frame.sprites > 0);
    for (size_t i = 0; i < s->frame.sprites; i++) {
        const stage_glyph glyph = stage_glyph_at(s, i);
        paint_glyph(&glyph, picture);
    }
}

cei_layout stage_lay_out(stage *s, const char *text) {
    cei_layout layout;
    assert_ok(cei_text_lay_out(s->text, text, (uint32_t)strlen(text), &layout));
    return layout;
}

ce_text_style style_of_size(float size) {
    ce_text_style style = ce_text_style_default();
    style.size = size;
    return style;
}

char *repeated(const char *head, const char *unit, size_t length) {
    char *text = calloc(length + 1, 1);
    const size_t size = strlen(unit);
    for (char *end = stpcpy(text, head); end + size <= text + length;) end = stpcpy(end, unit);
    return text;
}

#include "storm.h"

#include <math.h>

enum {
    SIDE = 32,      /* Of a texture. */
    DRAWN_SIDE = 8, /* In logical pixels. */
    TOP_SPEED = 240
};

ce_result storm_load(storm *s, ce_context *context) {
    static const uint32_t colors[STORM_TEXTURES] = {0xffb454, 0xff6b81, 0xd987ff, 0x7c9cff,
                                                    0x54d6ff, 0x5fe0a0, 0xc8f060, 0xffffff};
    for (int i = 0; i < STORM_TEXTURES; i++) {
        ce_color pixels[SIDE][SIDE];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const float out = hypotf((float)x - 15.5f, (float)y - 15.5f);
                pixels[y][x] = ce_color_hex(colors[i]);
                /* One half is fainter, so that the spin shows. */
                pixels[y][x].a =
                    (uint8_t)((x < SIDE / 2 ? 255 : 150) * fminf(fmaxf((16 - out) / 4, 0), 1));
            }
        }
        const ce_image image = {.width = SIDE, .height = SIDE, .pixels = (uint8_t *)pixels};
        CE_TRY(ce_texture_create(context, &image, NULL, &s->textures[i]));
    }
    return CE_OK;
}

void storm_free(storm *s, ce_context *context) {
    ce_free(ce_context_get_allocator(context), s->discs.items);
}

ce_result storm_resize(storm *s, ce_context *context, size_t count, ce_rect area) {
    if (count > STORM_LIMIT) count = STORM_LIMIT;
    CE_TRY(CE_RESERVE(ce_context_get_allocator(context), &s->discs, count));
    for (size_t i = s->discs.count; i < count; i++) {
        disc *d = &s->discs.items[i];
        d->position.x = ce_random_between(&s->random, area.x, area.x + area.width);
        d->position.y = ce_random_between(&s->random, area.y, area.y + area.height);
        d->angle = ce_random_between(&s->random, 0, 2 * CE_PI);
        d->velocity =
            ce_vec2_rotate((ce_vec2){ce_random_between(&s->random, 40, TOP_SPEED), 0}, d->angle);
        d->spin = ce_random_between(&s->random, -3, 3);
        d->tint = ce_color_hex(0xffffff);
        d->tint.r = (uint8_t)ce_random_between(&s->random, 195, 255);
        d->tint.g = (uint8_t)ce_random_between(&s->random, 195, 255);
        d->tint.b = (uint8_t)ce_random_between(&s->random, 195, 255);
    }
    s->discs.count = count;
    return CE_OK;
}

/* It turns before it moves, so that its velocity always leads back to where it was. */
static void move(float *place, float *speed, float limit, float seconds) {
    if (*place < 0) *speed = fabsf(*speed);
    if (*place > limit) *speed = -fabsf(*speed);
    *place += *speed * seconds;
}

void storm_step(storm *s, ce_vec2 window, float seconds) {
    for (size_t i = 0; i < s->discs.count; i++) {
        disc *d = &s->discs.items[i];
        move(&d->position.x, &d->velocity.x, window.x, seconds);
        move(&d->position.y, &d->velocity.y, window.y, seconds);
        d->angle += d->spin * seconds;
    }
    s->last_step = seconds;
}

ce_result storm_draw(void *data, ce_pass *pass, size_t begin, size_t end) {
    const storm *s = data;
    ce_sprite sprite = ce_sprite_at(s->textures[0], (ce_vec2){0, 0});
    sprite.scale = (ce_vec2){(float)DRAWN_SIDE / SIDE, (float)DRAWN_SIDE / SIDE};
    for (size_t i = begin; i < end; i++) {
        const disc *d = &s->discs.items[i];
        if (s->all_textures) sprite.texture = s->textures[i % STORM_TEXTURES];
        sprite.position = d->position;
        sprite.rotation = d->angle;
        sprite.tint = d->tint;
        ce_sprite_moved_from(
            &sprite, ce_vec2_subtract(d->position, ce_vec2_scale(d->velocity, s->last_step)));
        sprite.previous.rotation -= d->spin * s->last_step;
        CE_TRY(ce_draw_sprite(pass, &sprite));
    }
    return CE_OK;
}

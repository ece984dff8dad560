#include "sparks.h"

#include <math.h>

void sparks_add(struct sparks *sparks, ce_vec2 centre, struct burst burst) {
    ce_random *random = &sparks->random;
    for (int i = 0; i < burst.count; i++) {
        struct spark *spark = &sparks->items[sparks->next++ % CE_COUNT_OF(sparks->items)];
        spark->position.x = centre.x + ce_random_between(random, -burst.spread.x, burst.spread.x);
        spark->position.y = centre.y + ce_random_between(random, -burst.spread.y, burst.spread.y);
        spark->previous = spark->position;
        const ce_vec2 speed = {burst.speed * ce_random_between(random, 0.3f, 1), 0};
        spark->velocity = ce_vec2_rotate(speed, ce_random_between(random, 0, 2 * CE_PI));
        spark->seconds_left = ce_random_between(random, 0.3f, 0.9f);
        spark->gravity = burst.gravity;
        spark->color = burst.color;
    }
}

void sparks_update(struct sparks *sparks, float seconds) {
    for (size_t i = 0; i < CE_COUNT_OF(sparks->items); i++) {
        struct spark *spark = &sparks->items[i];
        if (spark->seconds_left <= 0) continue;
        spark->seconds_left -= seconds;
        spark->velocity = ce_vec2_scale(spark->velocity, fmaxf(0, 1 - 3 * seconds));
        spark->velocity.y += spark->gravity * seconds;
        spark->previous = spark->position;
        spark->position = ce_vec2_add(spark->position, ce_vec2_scale(spark->velocity, seconds));
    }
}

void sparks_draw(const struct sparks *sparks, ce_pass *pass) {
    for (size_t i = 0; i < CE_COUNT_OF(sparks->items); i++) {
        const struct spark *spark = &sparks->items[i];
        if (spark->seconds_left <= 0) continue;
        ce_shape_style style = {.color = ce_color_hex(spark->color),
                                .moved = ce_vec2_subtract(spark->position, spark->previous)};
        style.color.a = (uint8_t)fminf(255, 900 * spark->seconds_left);
        const float side = spark->seconds_left > 0.45f ? 2 : 1;
        ce_draw_rectangle(pass, (ce_rect){spark->position.x, spark->position.y, side, side},
                          &style);
    }
}

/* Puts the visible nodes in order. No two keys are equal, so the order that they were found in does
 * not matter. It is a radix sort that passes over the bytes which all keys share. */
#include "state.h"

#include <string.h>

static uint64_t rising(int value) {
    return (uint32_t)value ^ 0x80000000u;
}

static cei_order_key key_of(const cei_scene_node *node, uint32_t slot) {
    const float y = node->world.sort_y + 0.0f; /* No minus zero. */
    uint32_t bits = 0;
    memcpy(&bits, &y, sizeof bits);
    const uint64_t depth = rising(node->world.layer) << 32 | (bits >> 31 ? ~bits : bits | 1u << 31);
    return (cei_order_key){{node->serial, rising(node->order.rank), node->world.sort_group, depth},
                           slot};
}

static void sort_by_byte(const cei_order_item *from, cei_order_item *to, size_t count, int shift) {
    uint32_t starts[256] = {0};
    for (size_t i = 0; i < count; i++) starts[(uint8_t)(from[i].key >> shift)]++;
    for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
        total += starts[byte];
        starts[byte] = total - starts[byte];
    }
    for (size_t i = 0; i < count; i++) to[starts[(uint8_t)(from[i].key >> shift)]++] = from[i];
}

ce_result cei_scene_sort(ce_scene *scene) {
    const size_t count = scene->visible.count;
    if (count < 2) return CE_OK;
    CE_TRY(CE_RESERVE(scene->allocator, &scene->order_keys, count));
    CE_TRY(CE_RESERVE(scene->allocator, &scene->order_items, 2 * count));
    uint32_t *slots = scene->visible.items;
    cei_order_key *keys = scene->order_keys.items;
    cei_order_item *items = scene->order_items.items, *spare = items + count;
    uint64_t varying[CE_COUNT_OF(keys->words)] = {0};
    for (size_t i = 0; i < count; i++) {
        cei_node_fetch_ahead(scene, slots, i, count, offsetof(cei_scene_node, world.layer),
                             offsetof(cei_scene_node, local));
        keys[i] = key_of(&scene->nodes.items[slots[i]], slots[i]);
        items[i].place = (uint32_t)i;
        for (size_t word = 0; word < CE_COUNT_OF(varying); word++)
            varying[word] |= keys[i].words[word] ^ keys[0].words[word];
    }
    for (size_t word = 0; word < CE_COUNT_OF(varying); word++) {
        if (!varying[word]) continue;
        for (size_t i = 0; i < count; i++) items[i].key = keys[items[i].place].words[word];
        for (int shift = 0; shift < 64; shift += 8) {
            if (!(uint8_t)(varying[word] >> shift)) continue;
            cei_order_item *sorted = spare;
            sort_by_byte(items, sorted, count, shift);
            spare = items;
            items = sorted;
        }
    }
    for (size_t i = 0; i < count; i++) slots[i] = keys[items[i].place].slot;
    return CE_OK;
}

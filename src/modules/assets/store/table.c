/* Finds assets by their request and by their id. */
#include "modules/assets/store/store.h"

#include <string.h>
#include <zlib.h>

uint64_t cei_request_hash(const cei_request *request) {
    const uLong hash = crc32_z(0, (const uint8_t *)request->path, strlen(request->path));
    return request->options_size ? crc32_z(hash, request->options, request->options_size) : hash;
}

static cei_asset **head_of(const cei_store *store, int chain, uint64_t hash) {
    const size_t bucket = (hash * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (store->bucket_count - 1);
    return &store->buckets[bucket * CEI_CHAIN_COUNT + (size_t)chain];
}

static cei_asset *first_of(const cei_store *store, int chain, uint64_t hash) {
    return store->buckets ? *head_of(store, chain, hash) : NULL;
}

static bool are_equal(const cei_request *a, const cei_request *b) {
    return a->kind == b->kind && a->options_size == b->options_size &&
           strcmp(a->path, b->path) == 0 &&
           (a->options_size == 0 || memcmp(a->options, b->options, a->options_size) == 0);
}

cei_asset *cei_store_find_request(const cei_store *store, const cei_request *request) {
    cei_asset *asset = first_of(store, CEI_BY_REQUEST, cei_request_hash(request));
    while (asset && !are_equal(&asset->request, request)) asset = asset->next[CEI_BY_REQUEST];
    return asset;
}

cei_asset *cei_store_find(const cei_store *store, ce_asset handle) {
    cei_asset *asset = first_of(store, CEI_BY_ID, handle.id);
    while (asset && asset->proxy.id != handle.id) asset = asset->next[CEI_BY_ID];
    return asset;
}

static void chain_in(cei_store *store, cei_asset *asset) {
    for (int chain = 0; chain < CEI_CHAIN_COUNT; chain++) {
        cei_asset **head = head_of(store, chain, asset->hashes[chain]);
        asset->next[chain] = *head;
        *head = asset;
    }
}

ce_result cei_store_reserve(cei_store *store) {
    const size_t old_count = store->bucket_count;
    if (store->asset_count < old_count) return CE_OK;
    const size_t count = old_count ? 2 * old_count : 16;
    cei_asset **buckets = ce_allocate(store->allocator, count * CEI_CHAIN_COUNT * sizeof *buckets);
    if (!buckets) return CE_ERROR_MEMORY;
    cei_asset **old = store->buckets;
    store->buckets = buckets;
    store->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (cei_asset *next = old[i * CEI_CHAIN_COUNT + CEI_BY_ID]; next;) {
            cei_asset *asset = next;
            next = asset->next[CEI_BY_ID];
            chain_in(store, asset);
        }
    }
    ce_free(store->allocator, old);
    return CE_OK;
}

void cei_store_insert(cei_store *store, cei_asset *asset) {
    asset->hashes[CEI_BY_REQUEST] = cei_request_hash(&asset->request);
    asset->hashes[CEI_BY_ID] = asset->proxy.id;
    chain_in(store, asset);
    store->asset_count++;
}

void cei_store_remove(cei_store *store, const cei_asset *asset) {
    for (int chain = 0; chain < CEI_CHAIN_COUNT; chain++) {
        cei_asset **link = head_of(store, chain, asset->hashes[chain]);
        while (*link != asset) link = &(*link)->next[chain];
        *link = asset->next[chain];
    }
    store->asset_count--;
}

cei_asset *cei_store_next(const cei_store *store, const cei_asset *asset) {
    if (asset && asset->next[CEI_BY_ID]) return asset->next[CEI_BY_ID];
    size_t place = CEI_BY_ID;
    if (asset)
        place =
            (size_t)(head_of(store, CEI_BY_ID, asset->proxy.id) - store->buckets) + CEI_CHAIN_COUNT;
    for (; place < store->bucket_count * CEI_CHAIN_COUNT; place += CEI_CHAIN_COUNT) {
        if (store->buckets[place]) return store->buckets[place];
    }
    return NULL;
}

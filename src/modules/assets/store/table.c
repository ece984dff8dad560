/* Finds assets by their request and by their id. */
#include "modules/assets/store/store.h"

#include <string.h>

static uint64_t key_of(const cei_store *store, const cei_asset_key *request) {
    const uint64_t key = cei_hash_bytes((uintptr_t)store, request->path, strlen(request->path));
    return cei_hash_bytes(key, request->options, request->options_size);
}

static bool are_equal(const cei_asset_key *a, const cei_asset_key *b) {
    return a->kind == b->kind && a->options_size == b->options_size &&
           strcmp(a->path, b->path) == 0 &&
           (a->options_size == 0 || memcmp(a->options, b->options, a->options_size) == 0);
}

static cei_hash_link *link_of(const cei_store *store, const cei_asset_key *request) {
    const uint64_t key = key_of(store, request);
    cei_hash_link *link = cei_hash_find(&store->by_request, key, NULL);
    while (link && !are_equal(&((const cei_asset *)link->value)->request, request))
        link = cei_hash_find(&store->by_request, key, link);
    return link;
}

cei_asset *cei_store_find_request(const cei_store *store, const cei_asset_key *request) {
    const cei_hash_link *link = link_of(store, request);
    return link ? link->value : NULL;
}

cei_asset *cei_store_find(const cei_store *store, ce_asset handle) {
    const cei_hash_link *link = cei_hash_find(&store->by_id, handle.id, NULL);
    return link ? link->value : NULL;
}

ce_result cei_store_reserve(cei_store *store) {
    CE_TRY(cei_hash_reserve(&store->by_request, store->allocator, sizeof(cei_hash_link)));
    return cei_hash_reserve(&store->by_id, store->allocator, sizeof(cei_hash_link));
}

void cei_store_insert(cei_store *store, cei_asset *asset) {
    cei_hash_link *by_request = cei_hash_add(&store->by_request, key_of(store, &asset->request));
    cei_hash_link *by_id = cei_hash_add(&store->by_id, asset->proxy.id);
    by_request->value = by_id->value = asset;
    asset->next = store->assets;
    asset->link = &store->assets;
    if (asset->next) asset->next->link = &asset->next;
    store->assets = asset;
}

void cei_store_remove(cei_store *store, const cei_asset *asset) {
    cei_hash_remove(&store->by_request, link_of(store, &asset->request));
    cei_hash_remove(&store->by_id, cei_hash_find(&store->by_id, asset->proxy.id, NULL));
    *asset->link = asset->next;
    if (asset->next) asset->next->link = asset->link;
}

/** @file
 * The asset store, which loads files in the background and reloads them when they change. Part of
 * ce::assets.
 *
 * A request returns a handle at once. Worker threads decode the file, the platform thread uploads
 * it within a time budget, and the complete asset appears between two updates. Until then, draws
 * that need the asset are skipped and counted. An asset that fails to load is logged once and draws
 * as a placeholder. Identical requests share one asset.
 *
 * Call these on the simulation thread, or on the platform thread in `init_platform` and
 * `deinit_platform`. A replay needs the same requests on the same ticks, so in
 * `prepare_render_frame` use only the functions that take a const store. Those also work in jobs
 * that the simulation thread is waiting for. */
#ifndef CE_ASSET_STORE_H
#define CE_ASSET_STORE_H

#include <ce/assets/clip.h>
#include <ce/assets/map_draw.h>
#include <ce/assets/map_world.h>
#include <ce/font.h>

CE_EXTERN_C_BEGIN

/** A group of assets within a store. The store and everything in it are freed when the run ends. */
typedef struct ce_assets ce_assets;

/** A handle to an asset. Zero is the null handle. */
typedef struct ce_asset {
    uint64_t id;
} ce_asset;

/** Returns the asset behind a texture, font or pipeline from the store, as in
 * `ce_asset_of(hero.id)`. */
static inline ce_asset ce_asset_of(uint64_t id) {
    const ce_asset asset = {id};
    return asset;
}

typedef struct ce_assets_desc {
    /** Identifies the store in a recording. It is needed only if a run has several stores. */
    const char *name;
    /** Where files are read from. Several workers may call it at once, until the run's jobs have
     * finished. */
    ce_file_source files;
    /** Reloads an asset when one of its files changes, unless the run is being recorded or
     * replayed. The --assets option also turns this on. */
    bool hot_reload;
    /** Does what ce_file_get_stamp() does, for a file in `files`. It is called on a worker, with
     * the `self` of `files`. Hot reload needs it if you use a custom file source. */
    uint64_t (*get_stamp)(void *self, const char *path);
    /** The time that uploads may add to a frame. The default is 2 ms. */
    int64_t upload_budget_ns;
    /** No new load starts while this many decoded bytes are waiting for upload. The default is 256
     * MiB. */
    size_t backlog_limit;
} ce_assets_desc;

/** Creates a store, and sets `assets` to its first group. `desc` may be NULL. */
ce_result ce_assets_create(ce_context *context, const ce_assets_desc *desc, ce_assets **assets);

/** Adds an empty group, such as one for a level, to the store that `assets` belongs to. */
ce_result ce_assets_create_group(ce_assets *assets, ce_assets **group);

/** Releases every request of a group, and frees the group. The store's other groups are not
 * affected. NULL does nothing. */
void ce_assets_destroy_group(ce_assets *group);

/* Requests. A relative path starts at the context's asset folder, and descriptors may be NULL. A
 * missing or broken file does not fail the call. The asset fails later instead. */

/** Starts loading a texture. Its label is always its path. */
ce_result ce_assets_load_texture(ce_assets *assets, const char *path, const ce_texture_desc *desc,
                                 ce_texture *texture);

typedef struct ce_font_asset_desc {
    int index;                    /**< The index of the font within a collection, from 0. */
    const char *const *fallbacks; /**< Paths of font files, as in ce_font_desc. */
    size_t fallback_count;
    int weight; /**< `weight` and `italic` apply to variable fonts, including the fallbacks. */
    bool italic;
    int pixel_size; /**< As in ce_font_desc. It does not apply to the fallbacks. */
    /** As in ce_font_desc, and not for the fallbacks. Its characters are copied. */
    ce_font_grid grid;
    /** The path of the font for bold spans, or NULL. That font uses the same grid. */
    const char *bold;
} ce_font_asset_desc;

/** Starts loading a font. Its placeholder is the built-in font. A BMFont also reloads when one of
 * its pages changes. */
ce_result ce_assets_load_font(ce_assets *assets, const char *path, const ce_font_asset_desc *desc,
                              ce_font *font);

/** Starts reading and compiling the shaders in `desc`, which is required. You can create materials
 * from the pipeline at once, also with textures from the store. Such a material draws once all its
 * parts have loaded, and follows each reload.
 *
 * The placeholder is the built-in shader. For a pipeline with a custom vertex layout, the
 * placeholder draws nothing. */
ce_result ce_assets_load_pipeline(ce_assets *assets, const ce_pipeline_desc *desc,
                                  ce_pipeline *pipeline);

/** Starts loading an animation sheet or a map. Leave `files` unset in `desc`, because the store's
 * file source is used. */
ce_result ce_assets_load_sheet(ce_assets *assets, const char *path,
                               const ce_animation_sheet_desc *desc, ce_asset *sheet);
ce_result ce_assets_load_map(ce_assets *assets, const char *path, const ce_map_desc *desc,
                             ce_asset *map);

/** Starts loading a world's list of levels. Request each level's map when you need it. */
ce_result ce_assets_load_world(ce_assets *assets, const char *path, ce_asset *world);

/** What a custom asset kind is asked to load. It is valid only during the call. */
typedef struct ce_asset_request {
    ce_context *context;
    const char *path;
    /** Read every file through this source, so that the store knows which files to watch and can
     * cancel the load. Use ce_path_resolve() to find a file that another file refers to. */
    ce_file_source files;
    const void *options;
    size_t options_size;
} ce_asset_request;

/** A custom type of asset. It is identified by its address, and must outlive the run. */
typedef struct ce_asset_kind {
    const char *name; /**< Such as "dialogue". */
    /** Loads an asset on a worker thread, in parallel with other loads. Any textures, geometry and
     * pipelines that it creates are uploaded before the asset appears. If it fails, it must leave
     * nothing behind. */
    ce_result (*load)(const ce_asset_request *request, void **value);
    /** Frees a value. It is called on the simulation thread, or on the platform thread at the end
     * of the run. It must not call the store. */
    void (*destroy)(ce_context *context, void *value);
} ce_asset_kind;

/** Starts loading an asset of a custom kind. `options` may be NULL. They are copied, and requests
 * are compared by their bytes, including any padding. */
ce_result ce_assets_load(ce_assets *assets, const ce_asset_kind *kind, const char *path,
                         const void *options, size_t options_size, ce_asset *asset);

/** Releases one of the group's requests for an asset. When no group has a request left, the handle
 * becomes stale, a load in progress is cancelled and the asset's values are destroyed. That is
 * delayed for as long as something uses the asset, such as a node, an animation, a map instance or
 * a material. The null handle does nothing. */
ce_result ce_asset_release(ce_assets *assets, ce_asset asset);

/* Progress */

typedef struct ce_assets_progress {
    size_t pending, ready, failed;
    /** The fraction of the group's assets that are not pending, or 1 for an empty group. */
    float fraction;
} ce_assets_progress;

/** Returns how many of the group's assets are pending, ready and failed. */
ce_assets_progress ce_assets_get_progress(const ce_assets *assets);

/** Waits for the group's pending assets, uploads them without a time budget and makes them appear
 * now. If one of the group's assets has failed, this fails with the same cause. */
ce_result ce_assets_wait(ce_assets *assets);

typedef enum ce_asset_state {
    CE_ASSET_NONE, /**< The handle is null, stale or from another store. */
    CE_ASSET_PENDING,
    CE_ASSET_READY,
    CE_ASSET_FAILED
} ce_asset_state;

typedef struct ce_asset_info {
    ce_asset_state state;
    uint32_t revision; /**< How many versions have appeared. */
    /** The result of the latest load. A ready asset has an error here while an edit has broken its
     * file. */
    ce_result result;
    const char *path, *message; /**< Never NULL. Valid until the next update or release. */
    const char *kind;           /**< The name of its kind, such as "texture". Never NULL. */
} ce_asset_info;

/** Returns an asset's state. `assets` may be any group of the store. */
ce_asset_info ce_asset_get_info(const ce_assets *assets, ce_asset asset);

/** Lists the assets of the whole store, in the order that they were first requested. It writes up
 * to `capacity` handles, and sets `count` to the total number. `assets` may be any group. */
ce_result ce_assets_get_all(const ce_assets *assets, ce_asset *handles, size_t capacity,
                            size_t *count);

/* Values. `assets` may be any group of the store. Each getter returns the latest version, or NULL
 * unless the asset is ready and of the right kind. A version that a getter has returned stays valid
 * until the asset is destroyed, so a reload never leaves a pointer dangling. Other versions are
 * freed when they are replaced. */

/** Returns the value of an asset of a custom kind. */
void *ce_asset_get(const ce_assets *assets, const ce_asset_kind *kind, ce_asset asset);

/** Returns the animation sheet, map or world that an asset holds. */
const ce_animation_sheet *ce_asset_get_sheet(const ce_assets *assets, ce_asset sheet);
const ce_map *ce_asset_get_map(const ce_assets *assets, ce_asset map);
const ce_map_world *ce_asset_get_world(const ce_assets *assets, ce_asset world);

/** Destroys the versions of an asset that reloads have replaced. Call it only if you hold no
 * pointers into them. */
void ce_asset_drop_old_versions(ce_assets *assets, ce_asset asset);

/** Returns ce_clip_sprite() for the named clip in the latest version of a sheet. A NULL `clip`
 * means all frames. Drawing the sprite is skipped while the sheet is pending, and shows a
 * placeholder if the sheet failed or has no such clip. */
ce_sprite ce_asset_clip_sprite(const ce_assets *assets, ce_asset sheet, const char *clip,
                               ce_clip_cursor cursor, ce_vec2 position, unsigned flips);

/** Keeps a map instance up to date with a map asset. Call it in each update, with `*instance` NULL
 * at first. It creates the instance once the map is ready, and moves it to each new version. You
 * must destroy the instance, which keeps the asset alive until then. Fails with CE_ERROR_STATE if
 * the instance has followed another asset. */
ce_result ce_asset_follow_map(const ce_assets *assets, ce_asset map, ce_map_instance **instance);

/** Draws an instance from ce_asset_follow_map(), as ce_draw_map() does. While `instance` is NULL,
 * the draw is skipped or shows a placeholder. */
ce_result ce_draw_map_asset(ce_pass *pass, ce_asset map, const ce_map_instance *instance,
                            const ce_map_draw_desc *desc);

CE_EXTERN_C_END

#endif

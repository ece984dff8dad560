/** @file
 * Animation frames, clips and slices on one texture, loaded from a file or cut from a grid. Part of
 * ce::assets.
 *
 * A sheet never changes, so any thread may read it and call these functions. None of its strings is
 * NULL. Points are in the pixels of the untrimmed frame. Use clip.h to play the clips. */
#ifndef CE_ANIMATION_SHEET_H
#define CE_ANIMATION_SHEET_H

#include <ce/assets/file_source.h>
#include <ce/sprite.h>

CE_EXTERN_C_BEGIN

enum {
    CE_ANIMATION_FRAME_LIMIT = 65536,   /**< The most frames in a sheet. */
    CE_ANIMATION_DURATION_LIMIT = 65535 /**< The longest frame, in milliseconds. */
};

typedef struct ce_animation_frame {
    const char *name;
    ce_region source; /**< The frame's pixels in the texture. */
    ce_vec2 trim;     /**< Where `source` starts within the untrimmed frame. */
    ce_vec2 size;     /**< The size before trimming. */
    ce_vec2 pivot;    /**< The point that is put at a sprite's position. */
    int duration_ms;
    int64_t start_ms;      /**< The total duration of the frames before this one. */
    const char *user_data; /**< The user data of its cels in a .aseprite file, one line for each. */
} ce_animation_frame;

typedef enum ce_clip_direction {
    CE_CLIP_FORWARD,
    CE_CLIP_REVERSE,
    CE_CLIP_PING_PONG, /**< Forward and then back. The frame at each turn shows once. */
    CE_CLIP_PING_PONG_REVERSE
} ce_clip_direction;

/** A range of frames, such as an Aseprite tag. You may copy a clip and change how the copy
 * plays. */
typedef struct ce_clip {
    const struct ce_animation_sheet *sheet;
    const char *name, *user_data;
    int first, last; /**< Indices into the sheet's frames. */
    ce_clip_direction direction;
    /** How many times the clip plays before it stops on its final frame. Each direction of a
     * ping-pong counts as one. Zero loops forever. */
    int repeat;
} ce_clip;

/** The shape of a slice from one frame until the slice's next key. */
typedef struct ce_slice_key {
    int frame;
    ce_rect bounds;
    ce_borders borders; /**< For ce_draw_nine_slice(), if `has_borders`. */
    /** In the frame's pixels, like `bounds`. Without `has_pivot`, it is the centre of `bounds`. */
    ce_vec2 pivot;
    bool has_borders, has_pivot;
} ce_slice_key;

typedef struct ce_slice {
    const char *name, *user_data;
    const ce_slice_key *keys; /**< Sorted by frame. */
    size_t key_count;
} ce_slice;

typedef struct ce_animation_sheet {
    ce_sheet pixels;                  /**< A sprite sheet with one cell: the whole texture. */
    const ce_animation_frame *frames; /**< In the order of the file, or of the grid's clips. */
    size_t frame_count;
    const ce_clip *clips;
    size_t clip_count;
    /** A clip of every frame, played forward. It loops forever, unless a GIF gives a repeat
     * count. */
    ce_clip all;
    const ce_slice *slices;
    size_t slice_count;
    const char *user_data; /**< The sprite's user data in a .aseprite file. */
} ce_animation_sheet;

typedef struct ce_animation_sheet_desc {
    ce_file_source files;
    ce_filter filter;
    /** The name of the slice that gives the frames their pivots. The default is the slice named
     * "pivot", or else the only slice that has a pivot. With no such slice, a frame uses the pivot
     * that the file gives it, or else its centre. */
    const char *pivot_slice;
} ce_animation_sheet_desc;

/** Loads a .aseprite or .ase file, a GIF, or a JSON file from Aseprite or TexturePacker with its
 * image. The format is detected from the content. `desc` may be NULL. On failure `sheet` is set to
 * NULL, and the error message starts with the file's name and, for JSON, the line. */
ce_result ce_animation_sheet_load(ce_context *context, const char *path,
                                  const ce_animation_sheet_desc *desc,
                                  const ce_animation_sheet **sheet);

typedef struct ce_grid_clip {
    const char *name;
    int first, count; /**< Cells of the grid, numbered from 0 along the rows. */
    /** Optional. A list of `count` cells in any order, used instead of `first`. */
    const int *cells;
    int frame_ms; /**< The default is 100. */
    /** Optional. A duration for each frame, used instead of `frame_ms`. */
    const int *durations_ms;
    ce_clip_direction direction;
    int repeat;
} ce_grid_clip;

typedef struct ce_animation_grid {
    ce_texture texture; /**< The sheet keeps the texture alive, so you may release it. */
    ce_sheet_desc cells;
    const ce_vec2 *pivot;      /**< In a cell's pixels. NULL means the centre. */
    const ce_grid_clip *clips; /**< At least one. */
    size_t clip_count;
} ce_animation_grid;

/** Creates a sheet from clips that are defined in code. It copies everything that it is given. */
ce_result ce_animation_sheet_create(ce_context *context, const ce_animation_grid *grid,
                                    const ce_animation_sheet **sheet);

/** Ends the game's use of a sheet. Render frames and a scene's animations keep what they still
 * need. The context destroys any sheet that you leave. Does nothing for NULL, or for a sheet that
 * belongs to an asset store. */
void ce_animation_sheet_destroy(const ce_animation_sheet *sheet);

/** Keeps a sheet alive, even one from an asset store, until a matching
 * ce_animation_sheet_let_go(). */
void ce_animation_sheet_hold(const ce_animation_sheet *sheet);

/** Undoes one ce_animation_sheet_hold(). For a sheet from an asset store, the thread rules of
 * asset_store.h apply. */
void ce_animation_sheet_let_go(const ce_animation_sheet *sheet);

/** Returns the newest version of the sheet that an asset store has loaded, or else the sheet
 * itself. Hold the result to use it beyond this update. For a sheet from a store, the thread rules
 * of asset_store.h apply. */
const ce_animation_sheet *ce_animation_sheet_get_latest(const ce_animation_sheet *sheet);

/** The texture that holds the sheet's frames, for a mesh or a shader. Do not release it. */
ce_texture ce_animation_sheet_get_texture(const ce_animation_sheet *sheet);

/** Returns the first clip or slice with this name, or NULL. */
const ce_clip *ce_animation_sheet_find_clip(const ce_animation_sheet *sheet, const char *name);
const ce_slice *ce_animation_sheet_find_slice(const ce_animation_sheet *sheet, const char *name);

/** Returns the slice's key for a frame. Returns NULL if the slice is absent from that frame, or if
 * `slice` is NULL. */
const ce_slice_key *ce_slice_at(const ce_slice *slice, int frame);

enum {
    CE_FLIP_X = 1,
    CE_FLIP_Y = 2
};

/** Returns a sprite that shows a frame with its pivot at `position`, mirrored about the pivot by
 * the CE_FLIP_ bits in `flips`. If there is no such frame, the sprite has no texture and drawing it
 * fails. */
ce_sprite ce_animation_sheet_sprite(const ce_animation_sheet *sheet, int frame, ce_vec2 position,
                                    unsigned flips);

/** Converts a point or a rectangle in a frame, such as a slice's bounds, to be relative to the
 * position of that frame's sprite. */
ce_vec2 ce_animation_frame_point(const ce_animation_frame *frame, ce_vec2 point, unsigned flips);
ce_rect ce_animation_frame_rect(const ce_animation_frame *frame, ce_rect rect, unsigned flips);

CE_EXTERN_C_END

#endif

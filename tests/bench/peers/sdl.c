/* The OpenGL 2D renderer of SDL 2, or with WITH_SDL3 of SDL 3. SDL2_ttf shapes its text, into a
 * texture for each label. */
#include "peers/peer.h"

#ifdef WITH_SDL3
#include <SDL3/SDL.h>
#define draw_turned SDL_RenderTextureRotated
#else
#include <SDL.h>
#include <SDL_ttf.h>
#define draw_turned SDL_RenderCopyExF
#endif

static SDL_Renderer *renderer;
static SDL_Texture *images[SWARM_MOST_TEXTURES];

static bool open_window(void) {
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_Init(SDL_INIT_VIDEO);
#ifdef WITH_SDL3
    SDL_CreateWindowAndRenderer("SDL 3", SWARM_WIDTH, SWARM_HEIGHT, 0, &window, &renderer);
    if (renderer) SDL_SetDefaultTextureScaleMode(renderer, SDL_SCALEMODE_NEAREST);
#else
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_CreateWindowAndRenderer(SWARM_WIDTH, SWARM_HEIGHT, 0, &window, &renderer);
#endif
    return renderer != NULL;
}

static void begin_frame(void) {
    SDL_PumpEvents();
    SDL_RenderClear(renderer);
}

static void end_frame(void) {
    SDL_RenderPresent(renderer);
}

static void add_texture(int index, uint8_t pixels[SWARM_TEXTURE_BYTES]) {
    SDL_Texture *image = images[index] =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                          SWARM_TEXTURE_SIDE, SWARM_TEXTURE_SIDE);
    SDL_SetTextureBlendMode(image, SDL_BLENDMODE_BLEND);
    SDL_UpdateTexture(image, NULL, pixels, SWARM_TEXTURE_BYTES / SWARM_TEXTURE_SIDE);
}

static void draw_discs(const disc *discs, size_t count, int textures, float size) {
    const double degrees_in_a_radian = 57.29577951308232;
    int texture = 0;
    for (const disc *d = discs; d < discs + count; d++) {
        const SDL_FRect place = {d->x - size / 2, d->y - size / 2, size, size};
        SDL_SetTextureColorMod(images[texture], d->tint[0], d->tint[1], d->tint[2]);
        draw_turned(renderer, images[texture], NULL, &place, degrees_in_a_radian * d->angle, NULL,
                    SDL_FLIP_NONE);
        if (++texture == textures) texture = 0;
    }
}

#ifdef WITH_SDL3
const peer this_peer = {open_window, begin_frame, end_frame, add_texture, draw_discs};
#else
typedef struct rendered {
    SDL_Texture *texture;
    SDL_Rect place;
} rendered;

static TTF_Font *font;
static rendered *texts;

static bool open_font(const char *path, size_t labels) {
    texts = SDL_calloc(labels + 1, sizeof *texts);
    if (texts && TTF_Init() == 0) font = TTF_OpenFont(path, LABEL_SIZE);
    return font != NULL;
}

static void render(const label *from, rendered *text) {
    SDL_Surface *pixels = TTF_RenderUTF8_Blended(font, from->text, (SDL_Color){255, 255, 255, 255});
    if (text->texture) SDL_DestroyTexture(text->texture);
    *text = (rendered){SDL_CreateTextureFromSurface(renderer, pixels),
                       {(int)from->x, (int)from->y, pixels->w, pixels->h}};
    SDL_FreeSurface(pixels);
}

static void draw_labels(const label *labels, size_t count, bool changed) {
    for (size_t i = 0; i < count; i++) {
        if (changed) render(&labels[i], &texts[i]);
        SDL_RenderCopy(renderer, texts[i].texture, NULL, &texts[i].place);
    }
}

const peer this_peer = {open_window, begin_frame, end_frame,  add_texture,
                        draw_discs,  open_font,   draw_labels};
#endif

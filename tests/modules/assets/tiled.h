/* Tiled's own programs and example maps, as the reference. */
#ifndef TEST_ASSETS_TILED_H
#define TEST_ASSETS_TILED_H

#include "modules/assets/shelf.h"
#include "programs/process.h"
#include "support/scratch.h"

/* Starts `tiled` or `tmxrasterizer` with no display, and with settings of its own. */
process tiled_start(const char *const *arguments);
void tiled_finish(process *child);

/* The paths of the example maps, which end with NULL. They are copies in the scratch folder, since
 * Debian compresses some of the files. */
char *const *tiled_examples(void);

/* How many pixels differ by more than `tolerance` between map_view and tmxrasterizer. Both must
 * frame the map alike. */
int tiled_compare(const char *path, bool with_objects, int tolerance);

/* Has Tiled export the map in `count` variants, each a format with an encoding, and asserts that
 * they load as the original does. */
void tiled_assert_exports(const char *original, int first_variant, int count);

#define TILED_VARIANTS 11

#endif

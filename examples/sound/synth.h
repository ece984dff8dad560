/* The example's sounds, worked out from sine waves. */
#ifndef SYNTH_H
#define SYNTH_H

#include <ce/sound.h>

ce_result synth_bell(ce_context *context, ce_sound **sound);

/* These two loop. */
ce_result synth_buzz(ce_context *context, ce_sound **sound);
ce_result synth_tune(ce_context *context, ce_sound **sound);

#endif

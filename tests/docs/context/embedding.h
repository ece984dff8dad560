#include "common.h"

extern ce_runtime *runtime;

void forward_events(void);
void draw_under(void);
void draw_over(void);
void swap_buffers(void);

/* What a zone costs with no trace, or with --trace. */
#include <ce/ce.h>

#include <stdio.h>

enum {
    ZONES = 2000000
};

static ce_result time_zones(void *self, ce_tick *tick) {
    (void)self;
    const int64_t start_ns = ce_time_now();
    for (int i = 0; i < ZONES; i++) {
        const ce_zone zone = ce_zone_begin(tick->context, "zone");
        ce_zone_end(&zone);
    }
    printf("ns_per_zone=%.1f\n", (double)(ce_time_now() - start_ns) / ZONES);
    ce_tick_stop(tick);
    return CE_OK;
}

int main(int argc, char **argv) {
    return ce_main(argc, argv, &(ce_app_desc){.context.backend = CE_BACKEND_NULL},
                   &(ce_game_vtable){.update = time_zones}, NULL);
}

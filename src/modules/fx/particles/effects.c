/* The effects of a particle system, and how they follow their files. */
#include "base/check.h"
#include "modules/fx/particles/desc.h"
#include "modules/fx/particles/file.h"
#include "modules/fx/particles/system.h"

#include <ce/proxy.h>

static void free_parts(const ce_particles *particles, cei_particle_part *parts, size_t count) {
    for (size_t i = 0; i < count; i++) cei_part_free(&parts[i], particles->context);
    ce_free(particles->allocator, parts);
}

/* A failure changes nothing. */
static ce_result set_parts(const ce_particles *particles, cei_particle_effect *effect,
                           const ce_particle_desc *descs, size_t count) {
    cei_particle_part *parts = NULL;
    if (count > 0) parts = ce_allocate(particles->allocator, count * sizeof *parts);
    if (count > 0 && !parts) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const ce_result result = cei_part_init(&parts[i], particles->context, &descs[i]);
        if (result == CE_OK) continue;
        free_parts(particles, parts, i);
        return result;
    }
    free_parts(particles, effect->parts, effect->count);
    effect->parts = parts;
    effect->count = count;
    return CE_OK;
}

static ce_result describe(const ce_particles *particles, cei_particle_effect *effect,
                          const ce_particle_desc *parts, size_t count) {
    if (count < 1 || count > CE_PARTICLE_PART_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "a particle effect has from 1 to %d parts, not %zu",
                       CE_PARTICLE_PART_LIMIT, count);
    ce_particle_desc resolved[CE_PARTICLE_PART_LIMIT];
    for (size_t i = 0; i < count; i++) {
        resolved[i] = parts[i];
        const ce_result result = cei_particle_desc_resolve(&resolved[i]);
        if (result != CE_OK)
            return ce_fail(result, "part %zu of the particle effect: %s", i, ce_error_message());
    }
    return set_parts(particles, effect, resolved, count);
}

static ce_result reserve(ce_particles *particles) {
    CE_TRY(cei_particles_check(particles));
    return cei_slot_reserve(&particles->effects.table, particles->allocator,
                            sizeof(cei_particle_effect));
}

static ce_particle_effect add(ce_particles *particles, cei_particle_effect effect) {
    const uint32_t index = cei_slot_add(&particles->effects.table);
    effect.handle = particles->effects.items[index].handle;
    particles->effects.items[index] = effect;
    return (ce_particle_effect){effect.handle};
}

ce_result ce_particles_add_effect(ce_particles *particles, const ce_particle_desc *parts,
                                  size_t count, ce_particle_effect *effect) {
    CEI_REQUIRE(effect);
    effect->id = 0;
    CEI_REQUIRE(parts);
    CE_TRY(reserve(particles));
    cei_particle_effect made = {0};
    CE_TRY(describe(particles, &made, parts, count));
    *effect = add(particles, made);
    return CE_OK;
}

ce_result cei_particle_effects_find(const ce_particles *particles, ce_particle_effect effect,
                                    uint32_t *index) {
    *index = cei_slot_index(effect.id);
    if (CEI_SLOT_FIND(&particles->effects, effect.id)) return CE_OK;
    return cei_slot_refuse(&particles->effects.table, effect.id, "effect", "particle system");
}

ce_result ce_particles_set_effect(ce_particles *particles, ce_particle_effect effect,
                                  const ce_particle_desc *parts, size_t count) {
    CE_TRY(cei_particles_check(particles));
    CEI_REQUIRE(parts);
    uint32_t index = 0;
    CE_TRY(cei_particle_effects_find(particles, effect, &index));
    return describe(particles, &particles->effects.items[index], parts, count);
}

static ce_result follow_file(const ce_particles *particles, cei_particle_effect *effect) {
    const uint32_t revision = ce_asset_get_info(effect->group, effect->asset).revision;
    if (revision == effect->revision) return CE_OK;
    const cei_particle_file *file =
        ce_asset_get(effect->group, &cei_particle_file_kind, effect->asset);
    CE_TRY(set_parts(particles, effect, file->parts, file->count));
    effect->revision = revision;
    ce_asset_drop_old_versions(effect->group, effect->asset);
    return CE_OK;
}

/* The game's group counts the file in its progress. The effect's own group keeps the file alive
 * when that one is destroyed. */
ce_result ce_particles_load_effect(ce_particles *particles, ce_assets *assets, const char *path,
                                   ce_particle_effect *effect) {
    CEI_REQUIRE(effect);
    effect->id = 0;
    CE_TRY(reserve(particles));
    cei_particle_effect made = {0};
    CE_TRY(ce_assets_load(assets, &cei_particle_file_kind, path, NULL, 0, &made.asset));
    for (size_t i = 0; i < particles->effects.count; i++) {
        if (particles->effects.items[i].asset.id != made.asset.id) continue;
        effect->id = particles->effects.items[i].handle;
        return CE_OK;
    }
    ce_result result = ce_assets_create_group(assets, &made.group);
    if (result == CE_OK)
        result = ce_assets_load(made.group, &cei_particle_file_kind, path, NULL, 0, &(ce_asset){0});
    if (result == CE_OK) result = follow_file(particles, &made);
    if (result == CE_OK) {
        *effect = add(particles, made);
    } else {
        ce_assets_destroy_group(made.group);
        ce_asset_release(assets, made.asset);
    }
    return result;
}

ce_result cei_particle_effects_follow(ce_particles *particles) {
    const uint64_t revisions = ce_context_count_revisions(particles->context);
    /* Once simulation has ended, the stores may be gone. */
    if (revisions == particles->revisions || !ce_context_has_simulation(particles->context))
        return CE_OK;
    for (size_t i = 0; i < particles->effects.count; i++) {
        cei_particle_effect *effect = &particles->effects.items[i];
        if (effect->group) CE_TRY(follow_file(particles, effect));
        for (size_t j = 0; j < effect->count; j++)
            CE_TRY(cei_part_follow(&effect->parts[j], particles->context));
    }
    particles->revisions = revisions;
    return CE_OK;
}

void cei_particle_effects_free(ce_particles *particles, bool has_stores) {
    for (size_t i = 0; i < particles->effects.count; i++) {
        const cei_particle_effect *effect = &particles->effects.items[i];
        free_parts(particles, effect->parts, effect->count);
        if (has_stores) ce_assets_destroy_group(effect->group);
    }
    ce_free(particles->allocator, particles->effects.items);
}

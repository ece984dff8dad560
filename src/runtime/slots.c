#include "runtime/slots.h"

#include "base/check.h"

static void move(cei_slots *slots, int slot, cei_slot_state from, cei_slot_state to) {
    CEI_ASSERT(slot >= 0 && slot < slots->count && slots->states[slot] == from);
    slots->states[slot] = to;
}

static int move_any(cei_slots *slots, cei_slot_state from, cei_slot_state to) {
    const int slot = cei_slots_find(slots, from);
    if (slot != CEI_NO_SLOT) slots->states[slot] = to;
    return slot;
}

int cei_slots_find(const cei_slots *slots, cei_slot_state state) {
    for (int i = 0; i < slots->count; i++) {
        const int slot = (slots->next + i) % slots->count;
        if (slots->states[slot] == state) return slot;
    }
    return CEI_NO_SLOT;
}

int cei_slots_acquire(cei_slots *slots) {
    const int slot = move_any(slots, CEI_SLOT_FREE, CEI_SLOT_WRITING);
    if (slot != CEI_NO_SLOT) slots->next = slot + 1 < slots->count ? slot + 1 : 0;
    return slot;
}

bool cei_slots_publish(cei_slots *slots, int slot) {
    const int superseded = move_any(slots, CEI_SLOT_READY, CEI_SLOT_RETIRED);
    move(slots, slot, CEI_SLOT_WRITING, CEI_SLOT_READY);
    return superseded != CEI_NO_SLOT;
}

int cei_slots_reclaim(cei_slots *slots) {
    return move_any(slots, CEI_SLOT_READY, CEI_SLOT_RECYCLING);
}

void cei_slots_abandon(cei_slots *slots, int slot) {
    move(slots, slot, CEI_SLOT_WRITING, CEI_SLOT_RETIRED);
}

int cei_slots_take(cei_slots *slots) {
    if (cei_slots_find(slots, CEI_SLOT_READY) == CEI_NO_SLOT) return CEI_NO_SLOT;
    cei_slots_drop(slots);
    return move_any(slots, CEI_SLOT_READY, CEI_SLOT_RENDERING);
}

void cei_slots_drop(cei_slots *slots) {
    move_any(slots, CEI_SLOT_RENDERING, CEI_SLOT_RETIRED);
}

int cei_slots_begin_recycling(cei_slots *slots) {
    return move_any(slots, CEI_SLOT_RETIRED, CEI_SLOT_RECYCLING);
}

void cei_slots_end_recycling(cei_slots *slots, int slot) {
    move(slots, slot, CEI_SLOT_RECYCLING, CEI_SLOT_FREE);
}

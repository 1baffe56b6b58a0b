#include "live/slot_sender.h"

#include "base/sort.h"

#include <endian.h>

enum { MAX_KEPT_BYTES = 16 << 20 };

/* A base's lines as strings on the wire. A position without a name takes no bytes. */
struct encoded_base {
    const char *bytes;
    uint32_t *starts; /* by position, and one more */
    uint32_t attributes;
};

void slot_sender_release(struct slot_sender *sender) {
    arena_release(&sender->arena);
    *sender = (struct slot_sender){0};
}

static char *encode_line(char *out, struct text name, struct text value, bool has_length) {
    if (has_length) {
        const uint64_t length = htobe64(name.size + sizeof " = " + value.size);
        out = mempcpy(out, &length, sizeof length);
    }
    out = mempcpy(mempcpy(mempcpy(out, name.data, name.size), " = ", strlen(" = ")), value.data,
                  value.size);
    *out = '\0';
    return out + 1;
}

static struct encoded_base *encode(struct slot_sender *sender, const struct ad_view *slot,
                                   bool has_lengths) {
    const struct layout *layout = slot->stored->layout;
    const line_id *lines = slot->stored->base;
    struct encoded_base *base = ARENA_NEW(&sender->arena, struct encoded_base);
    base->starts = ARENA_ARRAY(&sender->arena, uint32_t, layout->count + 1);
    size_t size = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->names[i]) {
            size += (has_lengths ? sizeof(uint64_t) : 0) + layout->names[i]->text.size +
                    sizeof " = " + ad_file_value_text(slot->file, lines[i]).size;
            base->attributes++;
        }
        base->starts[i + 1] = (uint32_t)size;
    }
    char *out = arena_alloc(&sender->arena, size);
    base->bytes = out;
    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->names[i]) {
            out = encode_line(out, layout->names[i]->text, ad_file_value_text(slot->file, lines[i]),
                              has_lengths);
        }
    }
    sender->bytes += size + layout->count * sizeof *base->starts;
    return base;
}

static const struct encoded_base *base_of(struct slot_sender *sender, const struct ad_view *slot,
                                          bool has_lengths) {
    if (sender->bytes > MAX_KEPT_BYTES) {
        slot_sender_release(sender);
    }
    sender->bases.arena = &sender->arena;
    const uint64_t key = (uintptr_t)slot->stored->base + has_lengths;
    struct encoded_base *base = map_get(&sender->bases, key).pointer;
    if (!base) {
        base = encode(sender, slot, has_lengths);
        map_at(&sender->bases, key)->pointer = base;
    }
    return base;
}

static int by_position(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static size_t sort_and_count(struct slot_edits *edits) {
    uint32_t *dropped = edits->dropped.items;
    sort_stably(edits->added.arena, dropped, edits->dropped.count, sizeof *dropped, by_position);
    size_t distinct = 0;
    for (size_t i = 0; i < edits->dropped.count; i++) {
        if (!distinct || dropped[distinct - 1] != dropped[i]) {
            dropped[distinct++] = dropped[i];
        }
    }
    return edits->dropped.count = distinct;
}

void slot_sender_put(struct slot_sender *sender, struct wire *wire, const struct ad_view *slot,
                     struct slot_edits *edits) {
    const struct stored_ad *ad = slot->stored;
    const struct encoded_base *base = base_of(sender, slot, wire_is_encrypted(wire));
    const uint32_t end = ad->layout->count;
    wire_put_int(wire,
                 (int64_t)(base->attributes - sort_and_count(edits) + edits->added.lines.count));
    for (uint32_t from = 0, changes = 0, drops = 0; from < end;) {
        const uint32_t changed = changes < ad->change_count ? ad->changes[changes].position : end,
                       dropped = drops < edits->dropped.count ? edits->dropped.items[drops] : end,
                       to = changed < dropped ? changed : dropped;
        wire_put_bytes(wire, (struct text){base->bytes + base->starts[from],
                                           base->starts[to] - base->starts[from]});
        if (changed < dropped && ad->layout->names[changed]) {
            wire_put_attribute(wire, ad->layout->names[changed]->text,
                               ad_file_value_text(slot->file, ad->changes[changes].line));
        }
        changes += to == changed;
        drops += to == dropped;
        from = to + 1;
    }
    for (size_t i = 0; i < edits->added.lines.count; i++) {
        wire_put_string(wire, edits->added.lines.items[i]);
    }
    wire_put_ad_trailer(wire);
}

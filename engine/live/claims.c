#include "live/claims.h"

struct slot_claims {
    struct ad_view ad; /* the private one; zeroed if there is none */
    struct text next;  /* the id to hand out, or empty */
    struct text rest;  /* those after it, as a list */
};

static uint64_t key_of(struct text name, struct text address) {
    return hash_mix(text_hash(name), text_hash(address));
}

void claims_index(struct claims *claims) {
    struct pool *pool = claims->pool;
    const struct reply *reply = &pool->private_ads;
    const struct name name = NAME("Name"), address = NAME("MyAddress");
    claims->ads.arena = &pool->arena;
    claims->slots = ARENA_ARRAY(&pool->arena, struct slot_claims *, pool->slots.list.count);
    for (size_t i = 0; i < reply->ads.count; i++) {
        const struct ad_view ad = ad_view(reply->feed.file, 0, &reply->ads.items[i]);
        const uint64_t key = key_of(pool_string(pool, &ad, name), pool_string(pool, &ad, address));
        map_at(&claims->ads, key)->pointer = &reply->ads.items[i];
    }
}

/* Not a comma, which a claim id's session may hold. */
static bool is_separator(char c) {
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
}

/* Empty if none is left. Ids are long, and text_next_item() makes a call for each character. */
static struct text take_id(struct text *ids) {
    size_t start = 0;
    while (start < ids->size && is_separator(ids->data[start])) {
        start++;
    }
    size_t end = start;
    while (end < ids->size && !is_separator(ids->data[end])) {
        end++;
    }
    if (start == end) {
        return TEXT("");
    }
    const struct text id = {ids->data + start, end - start};
    *ids = (struct text){ids->data + end, ids->size - end};
    return id;
}

static struct slot_claims *claims_of(struct claims *claims, uint32_t slot) {
    struct pool *pool = claims->pool;
    if (claims->slots[slot]) {
        return claims->slots[slot];
    }
    struct slot_claims *own = claims->slots[slot] = ARENA_NEW(&pool->arena, struct slot_claims);
    const struct ad_view ad = slot_ad(pool, slot);
    const struct text name = pool_string(pool, &ad, NAME("Name")),
                      address = pool_string(pool, &ad, NAME("StartdIpAddr"));
    const struct stored_ad *stored = map_get(&claims->ads, key_of(name, address)).pointer;
    if (!stored || !address.size) {
        return own;
    }
    own->ad = ad_view(pool->private_ads.feed.file, 0, stored);
    /* A startd chooses its own name, so an equal hash is not enough to get another's claim. */
    if (text_equal(name, pool_string(pool, &own->ad, NAME("Name"))) &&
        text_equal(address, pool_string(pool, &own->ad, NAME("MyAddress")))) {
        own->rest = text_or(pool_string(pool, &own->ad, NAME("ClaimIdList")),
                            text_or(pool_string(pool, &own->ad, NAME("ClaimId")),
                                    pool_string(pool, &own->ad, NAME("Capability"))));
        own->next = take_id(&own->rest);
    }
    return own;
}

uint32_t claims_left(struct claims *claims, uint32_t slot) {
    const struct slot_claims *own = claims_of(claims, slot);
    uint32_t count = 0;
    for (struct text id = own->next, rest = own->rest; id.size; id = take_id(&rest)) {
        count++;
    }
    return count;
}

/* The schedd takes only the children's ids that a space follows. */
static bool add_children(const struct slot_claims *own, const struct match *match,
                         struct text_buffer *all) {
    const struct name name = NAME("ChildClaimIds");
    const struct expr *list = ad_find(&own->ad.ad, &name);
    buffer_add_char(all, ' ');
    for (size_t i = 0; i < match->child_count; i++) {
        const struct expr *id = list && list->kind == EXPR_LIST && match->children[i] < list->count
                                    ? list->children[match->children[i]]
                                    : NULL;
        if (!id || id->kind != EXPR_LITERAL || id->literal.type != VALUE_STRING) {
            return false;
        }
        buffer_add(all, id->literal.string);
        buffer_add_char(all, ' ');
    }
    return true;
}

struct text claims_for(struct claims *claims, const struct match *match, struct arena *arena) {
    const struct slot_claims *own = claims_of(claims, match->slot);
    if (!own->next.size || !match->child_count) {
        return text_or(own->next, TEXT(""));
    }
    struct text_buffer all = {.arena = arena};
    buffer_add(&all, own->next);
    return add_children(own, match, &all) ? buffer_text(&all) : TEXT("");
}

void claims_spend(struct claims *claims, uint32_t slot) {
    struct slot_claims *own = claims_of(claims, slot);
    own->next = take_id(&own->rest);
}

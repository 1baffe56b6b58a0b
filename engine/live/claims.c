#include "live/claims.h"

struct slot_claims {
    struct ad_view ad; /* the private one; zeroed if there is none */
    struct text ids;   /* those left, as a list */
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
        own->ids = text_or(pool_string(pool, &own->ad, NAME("ClaimIdList")),
                           text_or(pool_string(pool, &own->ad, NAME("ClaimId")),
                                   pool_string(pool, &own->ad, NAME("Capability"))));
    }
    return own;
}

/* Not at commas, which a claim id's session may hold. */
static bool next_id(struct text *ids, struct text *id) {
    return ids->size && text_next_item(ids, " \t\r\n", id);
}

uint32_t claims_left(struct claims *claims, uint32_t slot) {
    struct text rest = claims_of(claims, slot)->ids;
    uint32_t count = 0;
    for (struct text id; next_id(&rest, &id);) {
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
    struct text rest = own->ids, id;
    if (!next_id(&rest, &id)) {
        return TEXT("");
    }
    struct text_buffer all = {.arena = arena};
    buffer_add(&all, id);
    return !match->child_count || add_children(own, match, &all) ? buffer_text(&all) : TEXT("");
}

void claims_spend(struct claims *claims, uint32_t slot) {
    struct text id;
    next_id(&claims_of(claims, slot)->ids, &id);
}

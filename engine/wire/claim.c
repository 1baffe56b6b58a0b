#include "wire/claim.h"

bool claim_parse(struct text text, struct claim *claim) {
    const char *mark = text.size ? memrchr(text.data, '#', text.size) : NULL;
    if (!mark) {
        return false;
    }
    const char *rest = mark + 1, *end = text.data + text.size;
    const char *closer =
        rest < end && *rest == '[' ? memrchr(rest, ']', (size_t)(end - rest)) : NULL;
    const char *key = closer ? closer + 1 : rest;
    *claim = (struct claim){
        .id = {text.data, (size_t)(mark - text.data)},
        .policy = closer ? (struct text){rest + 1, (size_t)(closer - rest - 1)} : TEXT(""),
        .key = {key, (size_t)(end - key)},
    };
    return true;
}

struct text claim_public_part(struct text text) {
    struct text first;
    struct claim claim;
    /* Of a list of claims, all but the last key would count as the ID. */
    return text_next_item(&text, " ", &first) && claim_parse(first, &claim) ? claim.id : TEXT("");
}

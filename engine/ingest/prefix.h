#pragma once

#include "base/text.h"

static inline bool starts_with(struct text text, struct text prefix) {
    return text.size >= prefix.size && memcmp(text.data, prefix.data, prefix.size) == 0;
}

#include "base/name.h"

struct name name_of(struct text text) {
    return (struct name){text, text_hash_nocase(text)};
}

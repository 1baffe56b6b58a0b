/* The small lexical rules that the parts of the configuration language share. */
#pragma once

#include "config/config.h"

#define BLANKS " \t\r\n\v\f"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS LETTERS DIGITS "_./"

static inline struct text text_before(struct text text, size_t end) {
    return (struct text){text.data, end};
}

static inline struct text text_from(struct text text, size_t start) {
    return start ? (struct text){text.data + start, text.size - start} : text;
}

/* Whether there is a character at that offset, and it is in `set`. */
static inline bool has_at(struct text text, size_t offset, const char *set) {
    return offset < text.size && text.data[offset] && strchr(set, text.data[offset]);
}

/* The first offset from `start` whose character is not in `set`, or is in it; else the size. */
static inline size_t skip_over(struct text text, size_t start, const char *set) {
    while (has_at(text, start, set)) {
        start++;
    }
    return start;
}

static inline size_t skip_until(struct text text, size_t start, const char *set) {
    while (start < text.size && !has_at(text, start, set)) {
        start++;
    }
    return start;
}

static inline bool consists_of(struct text text, const char *set) {
    return text.size && skip_over(text, 0, set) == text.size;
}

static inline bool is_word(struct text text, const char *word) {
    return text_equal_nocase(text, text_of(word));
}

/* Takes `prefix`, in any case, off the front of `text` if it is there. */
static inline bool take_prefix(struct text *text, const char *prefix) {
    const size_t size = strlen(prefix);
    if (text->size < size || !is_word(text_before(*text, size), prefix)) {
        return false;
    }
    *text = text_from(*text, size);
    return true;
}

/* The same for a whole word, along with the blanks after it. */
static inline bool take_word(struct text *text, const char *word) {
    const size_t end = skip_until(*text, 0, BLANKS);
    if (!is_word(text_before(*text, end), word)) {
        return false;
    }
    *text = text_from(*text, skip_over(*text, end, BLANKS));
    return true;
}

/* Splits at the first `separator`. Without one, `head` is all, `tail` empty and the result false.
 */
static inline bool split_at(struct text text, char separator, struct text *head,
                            struct text *tail) {
    const char *found = text.size ? memchr(text.data, separator, text.size) : NULL;
    const size_t end = found ? (size_t)(found - text.data) : text.size;
    *head = text_before(text, end);
    *tail = text_from(text, found ? end + 1 : end);
    return found != NULL;
}

/* As text_next_item(), but trims each item and passes over blank ones. */
static inline bool next_trimmed(struct text *rest, const char *separators, struct text *item) {
    while (text_next_item(rest, separators, item)) {
        *item = text_trim(*item);
        if (item->size) {
            return true;
        }
    }
    return false;
}

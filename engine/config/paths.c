/* $F(): taking a path apart. */
#include "config/functions.h"

#include "config/words.h"

static size_t count_flag(struct text flags, char flag) {
    size_t count = 0;
    for (size_t i = 0; i < flags.size; i++) {
        count += ascii_lower(flags.data[i]) == flag;
    }
    return count;
}

static struct text unquoted(struct text text) {
    const bool quoted =
        text.size > 1 && has_at(text, 0, "\"'") && text.data[text.size - 1] == text.data[0];
    return quoted ? (struct text){text.data + 1, text.size - 2} : text;
}

static struct text with_separator(struct arena *arena, struct text path, char separator) {
    char *copy = arena_copy(arena, path.data, path.size);
    for (size_t i = 0; i < path.size; i++) {
        if (has_at(path, i, "/\\")) {
            copy[i] = separator;
        }
    }
    return (struct text){copy, path.size};
}

/* Where the file's name starts, or that many folders before it. */
static size_t start_of_name(struct text path, size_t folders) {
    size_t at = path.size;
    while (at > 0 && (!has_at(path, at - 1, "/") || folders-- > 0)) {
        at--;
    }
    return at;
}

/* A dot that starts the name does not start an extension. */
static size_t start_of_extension(struct text path, size_t name) {
    const char *dot = name < path.size ? memrchr(path.data + name, '.', path.size - name) : NULL;
    return dot && dot > path.data + name ? (size_t)(dot - path.data) : path.size;
}

static struct text select_part(struct text path, struct text flags) {
    const size_t name = start_of_name(path, 0), extension = start_of_extension(path, name);
    const size_t folders = count_flag(flags, 'd');
    const bool wants_name = count_flag(flags, 'n'), wants_extension = count_flag(flags, 'x');
    const bool wants_folder = folders || count_flag(flags, 'p'), bare = count_flag(flags, 'b');
    const size_t first_folder = folders ? start_of_name(path, folders) : 0;
    if (!wants_name && !wants_extension) {
        const size_t end = bare && name > 0 ? name - 1 : name;
        return wants_folder ? text_from(text_before(path, end), first_folder) : path;
    }
    const struct text kept = wants_extension ? path : text_before(path, extension);
    if (wants_folder && name > 0) {
        return text_from(kept, first_folder);
    }
    if (wants_name) {
        return text_from(kept, name);
    }
    return text_from(kept, bare && extension < path.size ? extension + 1 : extension);
}

/* The flag `f` makes a path absolute only in submit files. */
struct text path_part(struct arena *arena, struct text path, struct text flags) {
    path = unquoted(path);
    if (count_flag(flags, 'w') || count_flag(flags, 'u')) {
        path = with_separator(arena, path, count_flag(flags, 'w') ? '\\' : '/');
    }
    const struct text part = select_part(path, flags);
    if (!count_flag(flags, 'q')) {
        return part;
    }
    const char quote = count_flag(flags, 'a') ? '\'' : '"';
    return text_format(arena, "%c%.*s%c", quote, TEXT_ARGS(part), quote);
}

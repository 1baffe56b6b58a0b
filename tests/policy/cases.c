#include "cases.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const char *where, const char *why) {
    fprintf(stderr, "%s: %s\n", where, why);
    exit(EXIT_FAILURE);
}

static const struct recorded_case *case_named(const case_list *cases, const char *folder,
                                              struct text name) {
    for (size_t i = 0; i < cases->count; i++) {
        if (cases->items[i]->folder == folder && text_equal(text_of(cases->items[i]->name), name)) {
            return cases->items[i];
        }
    }
    give_up(folder, "a case comes before its parent");
}

static struct recorded_case *begin_case(struct arena *arena, case_list *cases, const char *folder,
                                        struct text heading) {
    struct recorded_case *new_case = ARENA_NEW(arena, struct recorded_case);
    struct text name;
    if (!text_next_item(&heading, "[ :]", &name)) {
        give_up(folder, "a case has no name");
    }
    *new_case = (struct recorded_case){
        .folder = folder, .name = text_copy(arena, name).data, .rows.arena = arena};
    if (text_next_item(&heading, "[ :]", &name)) {
        new_case->parent = case_named(cases, folder, name);
        for (size_t i = 0; i < new_case->parent->settings.count; i++) {
            LIST_PUSH(arena, &new_case->settings, new_case->parent->settings.items[i]);
        }
    }
    LIST_PUSH(arena, cases, new_case);
    return new_case;
}

static void read_pool(struct arena *arena, case_list *cases, const char *folder) {
    FILE *file = fopen(text_format(arena, "%s/cases.txt", folder).data, "r");
    if (!file) {
        give_up(folder, "cannot open its cases.txt");
    }
    struct recorded_case *current = NULL;
    for (char buffer[512]; fgets(buffer, sizeof buffer, file);) {
        const struct text line = text_trim(text_of(buffer));
        if (!line.size || line.data[0] == '#') {
            continue;
        }
        if (line.data[0] == '[') {
            current = begin_case(arena, cases, folder, line);
        } else if (!current) {
            give_up(folder, "a line comes before the first case");
        } else if (line.data[0] == '>') {
            buffer_format(&current->rows, "%.*s\n", TEXT_ARGS(line));
        } else {
            LIST_PUSH(arena, &current->settings, text_copy(arena, line).data);
        }
    }
    fclose(file);
}

case_list cases_read(struct arena *arena) {
    glob_t pools;
    if (glob("pools/*", 0, NULL, &pools) != 0) {
        give_up("pools", "none found; run this in tests/policy");
    }
    case_list cases = {0};
    for (size_t i = 0; i < pools.gl_pathc; i++) {
        read_pool(arena, &cases, text_copy(arena, text_of(pools.gl_pathv[i])).data);
    }
    globfree(&pools);
    return cases;
}

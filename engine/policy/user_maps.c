#include "policy/user_maps.h"

#include "base/error.h"
#include "classad/user_map.h"
#include "policy/vocabulary.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct reader {
    struct config *config;
    struct arena *arena;
    const struct map_options *options;
    struct user_maps *maps;
    haggle_error *error;
};

/* Into memory that is allocated before the file is opened, so that running out leaks nothing. */
static bool read_file(struct arena *arena, const char *path, struct text *text,
                      haggle_error *problem) {
    const char *action = "read this user map";
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_system(problem, path, action, errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(problem, path, 0, "a user map must be a plain file");
    }
    const size_t size = (size_t)status.st_size;
    char *data = arena_alloc(arena, size);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_system(problem, path, action, errno);
    }
    ssize_t got = 0;
    *text = (struct text){data, 0};
    while (text->size < size && (got = read(file, data + text->size, size - text->size)) > 0) {
        text->size += (size_t)got;
    }
    const int cause = errno;
    close(file);
    return got >= 0 || fail_system(problem, path, action, cause);
}

static const char *locate(const struct reader *reader, const char *path) {
    const char *slash = strrchr(path, '/'), *folder = reader->options->folder;
    const char *copy =
        folder ? text_format(reader->arena, "%s/%s", folder, slash ? slash + 1 : path).data : NULL;
    return copy && access(copy, F_OK) == 0 ? copy : path;
}

static const char *knob_of(const struct reader *reader, const char *prefix, struct text map) {
    return text_format(reader->arena, "%s_%.*s", prefix, TEXT_ARGS(map)).data;
}

static bool read_map(const struct reader *reader, struct text name) {
    const char *data_knob = knob_of(reader, "CLASSAD_USER_MAPDATA", name);
    struct config_value file, data;
    bool by_prefix;
    if (!config_get(reader->config, knob_of(reader, "CLASSAD_USER_MAPFILE", name), &file,
                    reader->error) ||
        !config_get(reader->config, data_knob, &data, reader->error) ||
        !config_boolean(reader->config, knob_of(reader, "CLASSAD_USER_MAP_PREFIX", name), false,
                        &by_prefix, reader->error)) {
        return false;
    }
    const char *origin = file.text.size ? locate(reader, file.text.data) : data_knob;
    haggle_error problem;
    const bool is_sound =
        (!file.text.size || read_file(reader->arena, origin, &data.text, &problem)) &&
        (by_prefix ? user_maps_add_prefixes : user_maps_add)(reader->maps, reader->arena, name,
                                                             data.text, origin, &problem);
    if (!is_sound && reader->options->warn) {
        reader->options->warn(reader->options->warn_context, problem.file, problem.line,
                              problem.message);
    }
    return true;
}

bool user_maps_read(struct settings *settings, struct arena *arena,
                    const struct map_options *options, haggle_error *error) {
    const struct reader reader = {settings->config, arena, options,
                                  ARENA_NEW(arena, struct user_maps), error};
    settings->user_maps = reader.maps;
    struct text rest = settings->user_map_names.text;
    for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
        settings->has_group_prefixes |= text_equal(name, TEXT("GROUP_PREFIX"));
        if (!read_map(&reader, name)) {
            return false;
        }
    }
    return true;
}

struct text accounted_name(const struct settings *settings, struct evaluator *evaluator,
                           struct arena *arena, struct text submitter) {
    const char *at =
        settings->has_group_prefixes ? memrchr(submitter.data, '@', submitter.size) : NULL;
    if (!at) {
        return submitter;
    }
    const struct text domain = {at + 1, submitter.size - (size_t)(at + 1 - submitter.data)};
    const struct attribute attribute = {NAME("Domain"), expr_literal(arena, value_string(domain))};
    const struct overlay_ad ad = overlay_ad(NULL, &attribute, 1);
    const struct value prefix =
        evaluate(evaluator, parse_builtin(arena, "userMap(\"GROUP_PREFIX\", Domain)"),
                 (struct ad_pair){.my = &ad.ad});
    return prefix.type == VALUE_STRING
               ? text_format(arena, "%.*s.%.*s", TEXT_ARGS(prefix.string), TEXT_ARGS(submitter))
               : submitter;
}

#include "haggle/config.h"

#include "api/call.h"
#include "base/guard.h"
#include "base/sort.h"
#include "policy/knobs.h"
#include "snapshot/configure.h"

#include <stdlib.h>

struct haggle_config {
    struct arena arena;
    struct config *config;
    haggle_warning_handler *warn;
    void *warn_context;
};

static void give_warning(const haggle_config *config, const char *file, long line,
                         const char *message) {
    if (config->warn) {
        config->warn(config->warn_context, file, line, message);
    }
}

struct load {
    const haggle_config_options *options;
    haggle_config blank, *config;
};

static bool load(void *argument, haggle_error *error) {
    struct load *task = argument;
    haggle_config *config = task->config = malloc(sizeof *config);
    if (!config) {
        out_of_memory();
    }
    *config = task->blank;
    if (!configure(&config->config, task->options, false, error)) {
        return false;
    }
    size_t count;
    for (const struct config_warning *one = config_warnings(config->config, &count); count--;
         one++) {
        give_warning(config, one->file, one->line, one->message);
    }
    return true;
}

haggle_status haggle_config_load(const haggle_config_options *options, haggle_warning_handler *warn,
                                 void *warn_context, haggle_config **config, haggle_error *error) {
    struct load task = {options, {.warn = warn, .warn_context = warn_context}, NULL};
    const haggle_status status = api_call(load, &task, error);
    if (status != HAGGLE_OK) {
        haggle_config_destroy(task.config);
    }
    *config = status == HAGGLE_OK ? task.config : NULL;
    return status;
}

void haggle_config_destroy(haggle_config *config) {
    if (config) {
        config_destroy(config->config);
        arena_release(&config->arena);
        free(config);
    }
}

struct lookup {
    haggle_config *config;
    const char *name;
    haggle_knob *knob;
};

static bool look_up(void *argument, haggle_error *error) {
    const struct lookup *task = argument;
    struct config_value value;
    if (!config_get(task->config->config, task->name, &value, error)) {
        return false;
    }
    *task->knob = (haggle_knob){text_copy(&task->config->arena, text_of(task->name)).data,
                                value.text.size ? value.text.data : "", value.file, value.line};
    return true;
}

haggle_status haggle_config_get(haggle_config *config, const char *name, haggle_knob *knob,
                                haggle_error *error) {
    return api_call(look_up, &(struct lookup){config, name, knob}, error);
}

struct list {
    haggle_config *config;
    haggle_knob *knobs;
    haggle_ignored_knob *ignored;
    size_t knob_count, ignored_count;
};

static int by_knob(const void *a, const void *b) {
    return text_compare_nocase(text_of(((const struct config_setting *)a)->knob),
                               text_of(((const struct config_setting *)b)->knob));
}

static bool overrides_default(const struct config_setting *setting, const haggle_knob *knob) {
    return !setting->is_default && setting->line == knob->line && setting->file && knob->file &&
           strcmp(setting->file, knob->file) == 0;
}

/* `settings` are one knob's, with and without prefixes. */
static void list_knob(struct list *list, const struct config_setting *settings, size_t count) {
    const char *name = settings->knob;
    haggle_knob *knob = &list->knobs[list->knob_count];
    haggle_error error;
    if (!look_up(&(struct lookup){list->config, name, knob}, &error)) {
        give_warning(
            list->config, settings->file, settings->line,
            text_format(&list->config->arena, "%s is left out: %s", name, error.message).data);
        return;
    }
    list->knob_count++;
    const char *reason = knob_not_honoured(name);
    for (size_t i = 0; reason && i < count; i++) {
        if (overrides_default(&settings[i], knob)) {
            list->ignored[list->ignored_count++] =
                (haggle_ignored_knob){knob, reason, knob_could_change_matches(name)};
            return;
        }
    }
}

static bool list_all(void *argument, haggle_error *error) {
    (void)error;
    struct list *list = argument;
    struct arena *arena = &list->config->arena;
    size_t count;
    const struct config_setting *by_name = config_settings(list->config->config, &count);
    struct config_setting *settings = arena_copy(arena, by_name, count * sizeof *settings);
    sort_stably(arena, settings, count, sizeof *settings, by_knob);
    list->knobs = ARENA_ARRAY(arena, haggle_knob, count);
    list->ignored = ARENA_ARRAY(arena, haggle_ignored_knob, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_knob(&settings[first], &settings[end]) == 0) {
            end++;
        }
        list_knob(list, &settings[first], end - first);
    }
    return true;
}

haggle_status haggle_config_list(haggle_config *config, haggle_config_listing *listing,
                                 haggle_error *error) {
    struct list list = {.config = config};
    const haggle_status status = api_call(list_all, &list, error);
    *listing =
        (haggle_config_listing){list.knobs, list.knob_count, list.ignored, list.ignored_count};
    return status;
}

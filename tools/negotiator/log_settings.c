#include "log_settings.h"

#include "base/error.h"
#include "config/words.h"

#include <ctype.h>
#include <stdio.h>

enum {
    EVERY_TOPIC = TOPIC_BIT(TOPIC_COUNT) - 1,
    PLAIN_TOPICS = EVERY_TOPIC & ~TOPIC_BIT(TOPIC_DETAIL),
};

const char *topic_name(enum topic topic) {
    static const char *const names[] = {"D_ALWAYS", "D_MATCH", "D_SECURITY", "D_FULLDEBUG"};
    return names[topic];
}

bool log_settings_use_terminal(const struct log_settings *settings) {
    return strcmp(settings->outputs[0].path, "2>") == 0;
}

/* `D_NAME`, `D_NAME:2` for more, `-D_NAME` or `D_NAME:0` for less. Others are passed over. */
static unsigned apply_debug_flag(unsigned flags, struct text word) {
    static const struct {
        const char *name;
        unsigned plain, verbose;
    } known[] = {
        {"D_ALWAYS", 0, TOPIC_BIT(TOPIC_DETAIL)},
        {"D_MATCH", TOPIC_BIT(TOPIC_MATCH), 0},
        {"D_SECURITY", TOPIC_BIT(TOPIC_SECURITY), 0},
        {"D_COMMAND", TOPIC_BIT(TOPIC_SECURITY), 0},
        {"D_FULLDEBUG", TOPIC_BIT(TOPIC_DETAIL), 0},
        {"D_ANY", PLAIN_TOPICS, EVERY_TOPIC},
        {"D_ALL", PLAIN_TOPICS | SHOW_PID | SHOW_TOPIC, EVERY_TOPIC},
        {"D_PID", SHOW_PID, 0},
        {"D_CAT", SHOW_TOPIC, 0},
        {"D_CATEGORY", SHOW_TOPIC, 0},
        {"D_LEVEL", SHOW_TOPIC, 0},
        {"D_SUB_SECOND", SHOW_MILLISECONDS, 0},
        {"D_TIMESTAMP", SHOW_EPOCH, 0},
    };
    struct text name, level;
    split_at(word, ':', &name, &level);
    const bool is_off = take_prefix(&name, "-") || has_at(level, 0, "0");
    take_prefix(&name, "+");
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (is_word(name, known[i].name)) {
            const unsigned both = known[i].plain | known[i].verbose;
            flags = is_off ? flags & ~both
                           : flags | (has_at(level, 0, "23456789") ? both : known[i].plain);
        }
    }
    return flags | TOPIC_BIT(TOPIC_ALWAYS);
}

static bool read_flags(struct config *config, unsigned *flags, haggle_error *error) {
    struct config_value lists[2];
    bool epoch;
    if (!config_get(config, "ALL_DEBUG", &lists[0], error) ||
        !config_get(config, "NEGOTIATOR_DEBUG", &lists[1], error) ||
        (!lists[1].text.size && !config_get(config, "DEFAULT_DEBUG", &lists[1], error)) ||
        !config_boolean(config, "LOGS_USE_TIMESTAMP", false, &epoch, error)) {
        return false;
    }
    *flags |= epoch ? SHOW_EPOCH : 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (struct text word; text_next_item(&lists[i].text, "|, \t", &word);) {
            *flags = apply_debug_flag(*flags, word);
        }
    }
    return true;
}

static bool read_time_format(struct log_settings *settings, struct config *config,
                             haggle_error *error) {
    struct config_value value;
    struct text format;
    if (!config_get(config, "DEBUG_TIME_FORMAT", &value, error)) {
        return false;
    }
    if (text_next_item(&value.text, "\"", &format)) {
        (void)snprintf(settings->time_format, sizeof settings->time_format, "%.*s",
                       TEXT_ARGS(text_trim(format)));
    }
    return true;
}

/* `stem` is the knob that names the file, such as NEGOTIATOR_LOG. */
static bool read_rotation(struct log_output *output, struct arena *arena, struct config *config,
                          const char *stem, haggle_error *error) {
    const char *const limits[] = {"MAX_DEFAULT_LOG", text_format(arena, "MAX_%s", stem).data};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct config_value value;
        if (!config_get(config, limits[i], &value, error)) {
            return false;
        }
        if (value.text.size && !rotation_parse_limit(value.text.data, &output->rotation)) {
            return fail(error, value.file, value.line,
                        "%s is neither a size such as `10 Mb` nor a time such as `1 day`: %s",
                        limits[i], value.text.data);
        }
    }
    return config_integer(config, text_format(arena, "MAX_NUM_%s", stem).data, 1,
                          &output->rotation.kept, error) &&
           config_boolean(config, text_format(arena, "TRUNC_%s_ON_OPEN", stem).data, false,
                          &output->truncate, error);
}

/* SECOND_NEGOTIATOR logs to SecondNegotiatorLog. */
static const char *default_path(struct arena *arena, struct text folder, struct text daemon) {
    struct text_buffer path = {.arena = arena};
    buffer_format(&path, "%.*s/", TEXT_ARGS(folder));
    for (struct text word; text_next_item(&daemon, "_ ", &word);) {
        for (size_t i = 0; i < word.size; i++) {
            const unsigned char c = (unsigned char)word.data[i];
            buffer_add_char(&path, (char)(i ? tolower(c) : toupper(c)));
        }
    }
    buffer_add(&path, TEXT("Log"));
    return buffer_text(&path).data;
}

static bool read_main_output(struct log_output *output, struct arena *arena, struct config *config,
                             const struct arguments *arguments, haggle_error *error) {
    const bool is_shadow = arguments->mode == MODE_SHADOW;
    const char *stem = is_shadow ? "HAGGLE_SHADOW_LOG" : "NEGOTIATOR_LOG";
    const char *local = is_shadow ? NULL : arguments->local_name;
    struct config_value path, folder;
    if (!config_get(config, local ? text_format(arena, "%s.%s", local, stem).data : stem, &path,
                    error) ||
        !config_get(config, "LOG", &folder, error)) {
        return false;
    }
    if (is_shadow && !path.text.size) {
        return true;
    }
    output->path = path.text.size
                       ? path.text.data
                       : default_path(arena, folder.text, text_of(local ? local : "NEGOTIATOR"));
    if (arguments->log_suffix) {
        output->path = text_format(arena, "%s.%s", output->path, arguments->log_suffix).data;
    }
    return read_rotation(output, arena, config, stem, error);
}

/* D_MATCH also goes to NEGOTIATOR_MATCH_LOG, whatever NEGOTIATOR_DEBUG says. */
static bool read_topic_output(struct log_settings *settings, enum topic topic, struct arena *arena,
                              struct config *config, haggle_error *error) {
    const char *stem = text_format(arena, "NEGOTIATOR%s_LOG", topic_name(topic) + 1).data;
    struct config_value path;
    if (!config_get(config, stem, &path, error)) {
        return false;
    }
    if (!path.text.size) {
        return true;
    }
    for (size_t i = 0; i < settings->count; i++) {
        if (strcmp(settings->outputs[i].path, path.text.data) == 0) {
            settings->outputs[i].flags |= TOPIC_BIT(topic);
            return true;
        }
    }
    struct log_output *output = &settings->outputs[settings->count++];
    *output = (struct log_output){.path = path.text.data, .flags = TOPIC_BIT(topic)};
    return read_rotation(output, arena, config, stem, error);
}

bool log_settings_read(struct log_settings *settings, struct arena *arena, struct config *config,
                       const struct arguments *arguments, haggle_error *error) {
    *settings = (struct log_settings){.outputs = {{.path = "2>", .flags = TOPIC_BIT(TOPIC_ALWAYS)}},
                                      .count = 1,
                                      .time_format = "%m/%d/%y %H:%M:%S"};
    struct log_output *first = settings->outputs;
    bool to_syslog;
    if (!read_flags(config, &first->flags, error) || !read_time_format(settings, config, error) ||
        !config_boolean(config, "LOG_TO_SYSLOG", false, &to_syslog, error)) {
        return false;
    }
    if (arguments->to_terminal) {
        return true;
    }
    if (to_syslog && arguments->mode != MODE_SHADOW) {
        first->path = "SYSLOG";
        first->flags |= TOPIC_BIT(TOPIC_MATCH);
        return true;
    }
    bool read = read_main_output(first, arena, config, arguments, error);
    /* In shadow mode those files are the other negotiator's. */
    for (enum topic topic = TOPIC_MATCH; arguments->mode != MODE_SHADOW && topic < TOPIC_COUNT;
         topic++) {
        read = read && read_topic_output(settings, topic, arena, config, error);
    }
    return read;
}

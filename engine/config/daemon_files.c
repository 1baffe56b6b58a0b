#include "config/daemon_files.h"

#include "base/error.h"
#include "config/sources.h"
#include "config/words.h"

#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

bool config_find_main_file(struct config *config, const char **path, haggle_error *error) {
    *path = store_getenv(config, TEXT("CONDOR_CONFIG"));
    if (*path) {
        *path = is_word(text_of(*path), "ONLY_ENV") ? NULL : *path;
        return true;
    }
    struct config_value home;
    if (!config_get(config, "TILDE", &home, error)) {
        return false;
    }
    const char *const folders[] = {"/etc/condor", "/usr/local/etc", home.text.data};
    for (size_t i = 0; i < COUNT_OF(folders) && *folders[i]; i++) {
        *path = text_format(&config->arena, "%s/condor_config", folders[i]).data;
        if (access(*path, R_OK) == 0) {
            return true;
        }
    }
    return fail(error, NULL, 0,
                "CONDOR_CONFIG is not set, and there is no condor_config in /etc/condor, "
                "/usr/local/etc or ~condor");
}

bool read_user_file(struct config *config, haggle_error *error) {
    struct config_value name;
    if (!config_get(config, "USER_CONFIG_FILE", &name, error)) {
        return false;
    }
    if (!name.text.size || getuid() == 0) {
        return true;
    }
    struct source source = {
        .name = name.text, .named_at = {name.file, name.line}, .depth = 1, .optional = true};
    if (name.text.data[0] != '/') {
        char buffer[4096];
        struct passwd entry, *found;
        if (getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found) != 0 || !found) {
            return true;
        }
        source.name = text_format(&config->scratch, "%s/.condor/%s", found->pw_dir, name.text.data);
    }
    return read_source(config, &source, error);
}

/* Whoever can write such a file can run commands as the daemon's user. */
static bool read_owned_file(struct config *config, struct text path, haggle_error *error) {
    struct stat status;
    if (stat(path.data, &status) != 0) {
        return fail_system(error, path.data, "open", errno);
    }
    if (status.st_uid != getuid()) {
        return fail(error, path.data, 0, "stored configuration must belong to user %u, not %u",
                    getuid(), status.st_uid);
    }
    return read_source(config, &(struct source){.name = path, .depth = 1}, error);
}

static bool find_persistent_index(struct config *config, struct text *path, haggle_error *error) {
    const char *subsystem = config->options.subsystem;
    const char *knob = text_format(&config->scratch, "%s_CONFIG", subsystem).data;
    struct config_value file, folder;
    if (!config_get(config, knob, &file, error) ||
        !config_get(config, "PERSISTENT_CONFIG_DIR", &folder, error)) {
        return false;
    }
    *path = file.text.size
                ? file.text
                : text_format(&config->scratch, "%s/.config.%s", folder.text.data, subsystem);
    return file.text.size || folder.text.size ||
           fail(error, NULL, 0, "ENABLE_PERSISTENT_CONFIG needs PERSISTENT_CONFIG_DIR or %s", knob);
}

bool read_persistent_files(struct config *config, haggle_error *error) {
    bool enabled;
    struct text index;
    if (!config_boolean(config, "ENABLE_PERSISTENT_CONFIG", false, &enabled, error) ||
        (enabled && !find_persistent_index(config, &index, error))) {
        return false;
    }
    if (!enabled || access(index.data, R_OK) != 0) {
        return true;
    }
    struct config_value parts;
    bool read = read_owned_file(config, index, error) &&
                config_get(config, "RUNTIME_CONFIG_ADMIN", &parts, error);
    for (struct text part; read && text_next_item(&parts.text, LIST_SEPARATORS, &part);) {
        read = read_owned_file(
            config, text_format(&config->scratch, "%s.%.*s", index.data, TEXT_ARGS(part)), error);
    }
    return read;
}

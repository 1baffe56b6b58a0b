#include "snapshot/configure.h"

#include <time.h>

bool configure(struct config **config, const haggle_config_options *options, bool is_foreign,
               haggle_error *error) {
    *config = config_create_with(&(struct config_options){
        .subsystem = options->subsystem,
        .local_name = options->local_name,
        .environment = options->environment,
        .allow_commands = options->allow_commands,
        .foreign = is_foreign,
        .now = time(NULL),
    });
    bool read = config_read_file(*config, options->path, error);
    for (size_t i = 0; read && i < options->override_count; i++) {
        read = config_read_text(*config, text_of(options->overrides[i]), "--set", error);
    }
    return read;
}

/* From the public options to a configuration. */
#pragma once

#include "config/config.h"
#include "haggle/config.h"

/* Under a guard. `*config` is to be destroyed whether or not this succeeds. `is_foreign`: the files
 * come from another machine, whose own folders of configuration are not here. */
bool configure(struct config **config, const haggle_config_options *options, bool is_foreign,
               haggle_error *error);

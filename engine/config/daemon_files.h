/* The files that only a running daemon reads. */
#pragma once

#include "config/store.h"

/* USER_CONFIG_FILE, which counts only for a daemon that does not run as root. */
bool read_user_file(struct config *config, haggle_error *error);

/* What `condor_config_val -set` has stored, if ENABLE_PERSISTENT_CONFIG is on. */
bool read_persistent_files(struct config *config, haggle_error *error);

/* The knobs that HTCondor detects rather than reads. */
#pragma once

#include "config/store.h"

/* The platform and its size: defaults that a file may change. */
void host_define_platform(struct config *config);

/* The host's names and addresses, the user and the process: these win over a file's. */
void host_define_identity(struct config *config, bool count_hyperthreads);

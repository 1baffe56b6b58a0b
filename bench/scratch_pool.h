/* The synthetic pool's files, in a temporary folder that goes when the process exits or is
 * interrupted. */
#pragma once

#include "haggle/snapshot.h"

/* Once in a process. Names the files in `pool`. False, after a message, on failure. */
bool scratch_pool_write(haggle_snapshot_options *pool);

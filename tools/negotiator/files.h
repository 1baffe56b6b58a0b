/* The small files that others read while the daemon runs. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

/* False, with errno set, unless all was written. */
bool write_fully(int descriptor, struct text text);

/* A reader sees the old contents or the new, never a part. */
bool replace_file(const char *path, struct text contents, haggle_error *error);

/* Finding a file of ads in a folder. */
#pragma once

#include "base/arena.h"

/* The plain file, else a compressed one, else NULL. `folder` may be NULL. */
const char *folder_find(struct arena *arena, const char *folder, const char *name);

/* If there is none, the plain name, for the message. */
const char *folder_find_required(struct arena *arena, const char *folder, const char *name);

/* What jobs have in common: their submitter, their schedd, their autocluster. */
#pragma once

#include "sim/state.h"

/* Gives the job its shape, which the first job that shares an ad works out. */
void job_take_shape(struct simulation *sim, struct job *job, const struct shared_job *shared);

/* What the job asks for; of this slot, unless that is NULL. */
struct sizes job_request(struct simulation *sim, const struct job *job, const struct slot *slot);

/* As the job is now. Unless it is lasting, the caller gives it a line. */
struct autocluster *job_autocluster(struct simulation *sim, const struct job *job);

/* As realloc(), under a guard. */
void *resized(void *memory, size_t size);

/* What the steps of making a snapshot share. */
#pragma once

#include "capture/staging.h"
#include "haggle/capture.h"
#include "ingest/ad_file.h"

/* Start from zero, with the options. */
struct capture {
    const haggle_capture_options *options;
    haggle_capture_summary summary;
    struct staging staging;
    struct workers *workers;
    struct ad_file *ads;
};

void capture_release(struct capture *capture);

__attribute__((format(printf, 2, 3))) void capture_warn(const struct capture *capture,
                                                        const char *format, ...);

/* Reads a file into `capture->ads`, in place of the last. */
bool capture_read_ads(struct capture *capture, const char *path, haggle_error *error);

/* What to write for an attribute: a line with its newline, or nothing. */
typedef struct text line_editor(void *context, const struct ad_file *file, const struct name *name,
                                line_id line);

/* Writes the ads in the long form, as `edit` has them. */
bool capture_write_ads(struct capture *capture, const char *folder, const char *name,
                       const struct ad_file *file, line_editor *edit, void *context,
                       haggle_error *error);

/* Fills `folder` from a running pool. */
bool capture_live_pool(struct capture *capture, const char *folder, haggle_error *error);

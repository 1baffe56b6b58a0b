#include "capture/capture.h"

#include <stdarg.h>

void capture_release(struct capture *capture) {
    ad_file_destroy(capture->ads);
    workers_destroy(capture->workers);
    staging_release(&capture->staging);
}

void capture_warn(const struct capture *capture, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (capture->options->warn) {
        capture->options->warn(capture->options->context, NULL, 0, message);
    }
}

bool capture_read_ads(struct capture *capture, const char *path, haggle_error *error) {
    ad_file_destroy(capture->ads);
    capture->ads = NULL;
    if (!capture->workers && !(capture->workers = workers_create(0, error))) {
        return false;
    }
    const struct read_options how = {.workers = capture->workers, .simd = haggle_simd_best()};
    capture->ads = ad_file_read(path, &how, error);
    return capture->ads != NULL;
}

bool capture_write_ads(struct capture *capture, const char *folder, const char *name,
                       const struct ad_file *file, line_editor *edit, void *context,
                       haggle_error *error) {
    if (!staging_open(&capture->staging, folder, name, error)) {
        return false;
    }
    for (size_t i = 0; i < ad_file_count(file); i++) {
        const struct stored_ad *ad = &ad_file_ads(file)[i];
        for (uint32_t position = 0; position < ad->layout->count; position++) {
            const struct name *attribute = ad->layout->names[position];
            if (attribute) {
                staging_write(&capture->staging,
                              edit(context, file, attribute, stored_ad_line(ad, position)));
            }
        }
        staging_write(&capture->staging, TEXT("\n"));
    }
    return staging_close(&capture->staging, error);
}

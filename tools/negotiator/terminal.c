#include "terminal.h"

#include "base/error.h"
#include "cli.h"

#include <errno.h>
#include <unistd.h>

void print_placed(FILE *stream, const char *label, const char *file, long line,
                  const char *message) {
    fputs(label, stream);
    if (file && *file) {
        print_text(stream, file);
        if (line) {
            fprintf(stream, ":%ld", line);
        }
        fputs(": ", stream);
    }
    print_text(stream, message);
    fputc('\n', stream);
}

void show_error(const haggle_error *error) {
    print_placed(stderr, "haggle_negotiator: ", error->file, error->line, error->message);
}

bool detach(haggle_error *error) {
    return daemon(1, 0) == 0 || fail_system(error, NULL, "go into the background", errno);
}

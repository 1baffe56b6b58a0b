/* haggle config */
#include "cli.h"
#include "snapshot_options.h"

struct config_options {
    struct snapshot_options shared;
    const char *knob;
};

static void print_help(void) {
    printf("Usage: haggle config [--config FILE] [KNOB] [OPTION...]\n"
           "Prints KNOB's value as `condor_config_val -subsystem NEGOTIATOR` would, with exit\n"
           "status 1 if it has none. Without KNOB, lists each knob that is set, where it is set,\n"
           "and the negotiator's knobs that haggle does not honour.\n\n"
           "  --format FORMAT       table (the default), tsv or json\n%s",
           config_options_help);
}

static int parse_options(int argc, char **argv, struct config_options *options) {
    static const struct option known[] = {CONFIG_OPTIONS, {0}};
    const int status =
        snapshot_options_parse(&options->shared, argc, argv,
                               &(struct command_line){.known = known, .print_help = print_help});
    if (status != CONTINUE) {
        return status;
    }
    options->knob = argv[optind];
    if (argc - optind > 1) {
        return report_usage(argv[0], "one knob at a time, but '%s' is a second", argv[optind + 1]);
    }
    return options->knob || options->shared.load.config.path
               ? CONTINUE
               : report_usage(argv[0], "name a file with --config, or a knob for its default");
}

static void print_place(const haggle_knob *knob) {
    print_text(stdout, knob->file ? knob->file : "default");
    if (knob->line > 0) {
        printf(":%ld", knob->line);
    }
}

static void print_ignored(const haggle_config_listing *listing, bool could_change_matches) {
    const char *heading = could_change_matches
                              ? "\nNot honoured, so HTCondor's matches can differ from haggle's:\n"
                              : "\nNot honoured, with no effect on the matches:\n";
    for (size_t i = 0; i < listing->ignored_count; i++) {
        const haggle_ignored_knob *one = &listing->ignored[i];
        if (one->could_change_matches == could_change_matches) {
            printf("%s  ", heading);
            print_text(stdout, one->knob->name);
            printf(": %s\n", one->reason);
            heading = "";
        }
    }
}

static void print_table(const haggle_config_listing *listing) {
    for (size_t i = 0; i < listing->knob_count; i++) {
        print_text(stdout, listing->knobs[i].name);
        fputs(" = ", stdout);
        print_text(stdout, listing->knobs[i].value);
        fputs("\n    # ", stdout);
        print_place(&listing->knobs[i]);
        putchar('\n');
    }
    print_ignored(listing, true);
    print_ignored(listing, false);
}

static const haggle_ignored_knob *find_ignored(const haggle_config_listing *listing,
                                               const haggle_knob *knob) {
    for (size_t i = 0; i < listing->ignored_count; i++) {
        if (listing->ignored[i].knob == knob) {
            return &listing->ignored[i];
        }
    }
    return NULL;
}

static void print_rows(const haggle_config_listing *listing) {
    puts("knob\tvalue\tfile\tline\tnot_honoured\tcould_change_matches");
    for (size_t i = 0; i < listing->knob_count; i++) {
        const haggle_knob *knob = &listing->knobs[i];
        const haggle_ignored_knob *ignored = find_ignored(listing, knob);
        const char *const cells[] = {knob->name, knob->value, knob->file ? knob->file : ""};
        for (size_t cell = 0; cell < sizeof cells / sizeof *cells; cell++) {
            print_text(stdout, cells[cell]);
            putchar('\t');
        }
        printf("%ld\t%s\t%s\n", knob->line, ignored ? ignored->reason : "",
               !ignored                        ? ""
               : ignored->could_change_matches ? "true"
                                               : "false");
    }
}

static json_t *knob_as_json(const haggle_knob *knob) {
    return json_pack("{so so so sI}", "knob", json_of_text(knob->name), "value",
                     json_of_text(knob->value), "file",
                     knob->file ? json_of_text(knob->file) : json_null(), "line",
                     (json_int_t)knob->line);
}

static json_t *listing_as_json(const haggle_config_listing *listing) {
    json_t *knobs = json_array(), *ignored = json_array();
    for (size_t i = 0; i < listing->knob_count; i++) {
        knobs = json_appended(knobs, knob_as_json(&listing->knobs[i]));
    }
    for (size_t i = 0; i < listing->ignored_count; i++) {
        const haggle_ignored_knob *one = &listing->ignored[i];
        ignored = json_appended(
            ignored, json_pack("{so ss sb}", "knob", json_of_text(one->knob->name), "reason",
                               one->reason, "could_change_matches", one->could_change_matches));
    }
    return json_pack("{so so}", "knobs", knobs, "not_honoured", ignored);
}

static int show_all(haggle_config *config, enum format format) {
    haggle_config_listing listing;
    haggle_error error;
    if (haggle_config_list(config, &listing, &error) != HAGGLE_OK) {
        return report_error(&error);
    }
    if (format == FORMAT_JSON) {
        return print_json(stdout, listing_as_json(&listing)) ? 0 : EXIT_BAD_INPUT;
    }
    (format == FORMAT_TSV ? print_rows : print_table)(&listing);
    return 0;
}

/* The bare value and the complaint are condor_config_val's, byte for byte, for scripts' sake. */
static int show_one(haggle_config *config, const char *name, enum format format) {
    haggle_knob knob;
    haggle_error error;
    if (haggle_config_get(config, name, &knob, &error) != HAGGLE_OK) {
        return report_error(&error);
    }
    if (!*knob.value) {
        fputs("Not defined: ", stderr);
        print_text(stderr, name);
        fputc('\n', stderr);
        return EXIT_CHECK_FAILED;
    }
    if (format == FORMAT_JSON) {
        return print_json(stdout, knob_as_json(&knob)) ? 0 : EXIT_BAD_INPUT;
    }
    if (format == FORMAT_TSV) {
        print_text(stdout, knob.value);
    } else {
        fputs(knob.value, stdout);
    }
    putchar('\n');
    return 0;
}

static int run(const struct config_options *options) {
    haggle_config *config;
    haggle_error error;
    if (haggle_config_load(&options->shared.load.config, report_warning, NULL, &config, &error) !=
        HAGGLE_OK) {
        return report_error(&error);
    }
    const int status = options->knob ? show_one(config, options->knob, options->shared.format)
                                     : show_all(config, options->shared.format);
    haggle_config_destroy(config);
    return status;
}

int config_command(int argc, char **argv) {
    struct config_options options = {0};
    int status = parse_options(argc, argv, &options);
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options.shared);
    return status;
}

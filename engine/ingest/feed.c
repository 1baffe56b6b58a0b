#include "ingest/feed.h"

#include "ingest/long_line.h"

#include <endian.h>

enum { INTEGER_SIZE = 8, TRAILING_STRINGS = 2, EXPECTED_CELLS = 1 << 14 };

void feed_open(struct feed *feed, const struct feed_options *options) {
    feed->is_hidden = options->is_hidden;
    feed->names.arena = feed->orders.arena = &feed->arena;
    ad_file_create(&feed->file, options->origin, options->workers);
    set_init(&feed->file->cells, &feed->file->arena, EXPECTED_CELLS);
    builder_init(&feed->builder, feed->file, 0, ingest_kernels(options->simd), &feed->arena);
    feed->predictor = predictor_create(&feed->arena);
}

void feed_end(struct feed *feed) {
    builder_release(&feed->builder);
    arena_release(&feed->arena);
}

void feed_close(struct feed *feed) {
    feed_end(feed);
    ad_file_destroy(feed->file);
    *feed = (struct feed){0};
}

static uint64_t integer_at(const char *bytes) {
    uint64_t integer;
    memcpy(&integer, bytes, sizeof integer);
    return be64toh(integer);
}

static enum feed_result garbled(struct feed *feed, const char *problem) {
    feed->problem = problem;
    feed->sender = NULL;
    return FEED_GARBLED;
}

/* Reads the string at `*at`, and moves past it. FEED_AD if it is whole. */
static enum feed_result take_string(struct feed *feed, const struct feed_input *input, uint32_t *at,
                                    struct text *string) {
    static const char too_long[] = "a string of an ad is longer than the limit of 16 MiB";
    struct text rest = {input->bytes.data + *at, input->bytes.size - *at};
    if (input->has_lengths) {
        if (rest.size < INTEGER_SIZE) {
            return FEED_NEEDS_MORE;
        }
        const uint64_t size = integer_at(rest.data);
        if (size > MAX_LINE_SIZE) {
            return garbled(feed, too_long);
        }
        if (size > rest.size - INTEGER_SIZE) {
            return FEED_NEEDS_MORE;
        }
        rest = (struct text){rest.data + INTEGER_SIZE, size};
    }
    *string = (struct text){rest.data, strnlen(rest.data, rest.size)};
    if (input->has_lengths && string->size + 1 != rest.size) {
        return garbled(feed, "a string of an ad does not end where its length says");
    }
    if (string->size >= MAX_LINE_SIZE) {
        return garbled(feed, too_long);
    }
    if (string->size == rest.size) {
        return FEED_NEEDS_MORE;
    }
    *at = (uint32_t)(string->data + string->size + 1 - input->bytes.data);
    return FEED_AD;
}

/* Whether the line starts with that name, and has single spaces around the `=`. */
static bool has_name(const struct feed *feed, struct text line, name_id id, struct text *value) {
    if (id == NO_NAME) {
        return false;
    }
    const struct text name = store_name(feed->builder.writer.store, id)->text;
    const size_t start = name.size + strlen(" = ");
    if (line.size <= start || memcmp(line.data + name.size, " = ", strlen(" = ")) != 0 ||
        memcmp(line.data, name.data, name.size) != 0) {
        return false;
    }
    *value = (struct text){line.data + start, line.size - start};
    if (value->data[0] <= ' ' || value->data[value->size - 1] <= ' ') {
        *value = text_trim(*value);
    }
    return value->size > 0;
}

/* A name that was met before needs no second look at its characters. */
static name_id known_name(const struct feed *feed, struct text line, struct text *value) {
    const char *space = memchr(line.data, ' ', line.size);
    const struct text spelling = {line.data, space ? (size_t)(space - line.data) : 0};
    const name_id name = (name_id)map_get(&feed->names, text_hash(spelling)).number;
    return has_name(feed, line, name, value) ? name : NO_NAME;
}

static name_id any_name(struct feed *feed, struct text line, struct text *value) {
    const struct long_line parts = split_long_line(line);
    if (parts.kind != LINE_ATTRIBUTE) {
        feed->malformed++;
        return NO_NAME;
    }
    *value = parts.value;
    const name_id name =
        feed->is_hidden(parts.name) ? NO_NAME : intern_name(&feed->builder.writer, parts.name);
    if (name != NO_NAME) {
        map_at(&feed->names, text_hash(parts.name))->number = name;
    }
    return name;
}

static void add_line_of(struct feed *feed, const char *text, struct text line) {
    struct builder *builder = &feed->builder;
    const struct model *model = feed->predictor->model;
    struct text value;
    name_id name =
        feed->next.expected < model->count ? model->columns.names[feed->next.expected] : NO_NAME;
    name = has_name(feed, line, name, &value) ? name : known_name(feed, line, &value);
    name = name == NO_NAME ? any_name(feed, line, &value) : name;
    if (name == NO_NAME) {
        feed->next.expected += feed->next.expected < model->count &&
                               model->columns.names[feed->next.expected] == NO_NAME;
        builder_add_copy(builder, NO_NAME, TEXT(""));
        return;
    }
    cursor_pass(&feed->next, feed->predictor, builder, name);
    cursor_missed(&feed->next, feed->predictor, builder, name,
                  builder_add(builder, name, text, value));
}

/* The string `ZKM` says that the next one is a secret; the two are one line. */
static enum feed_result take_line(struct feed *feed, const struct feed_input *input) {
    uint32_t at = feed->next.at;
    struct text line;
    enum feed_result result = take_string(feed, input, &at, &line);
    if (result == FEED_AD && text_equal(line, TEXT("ZKM"))) {
        result = take_string(feed, input, &at, &line);
    }
    if (result == FEED_AD) {
        add_line_of(feed, input->bytes.data, line);
        feed->next.at = feed->builder.draft.ends[feed->builder.count - 1] = at;
    }
    return result;
}

static enum feed_result take_lines(struct feed *feed, const struct feed_input *input,
                                   uint32_t count) {
    struct builder *builder = &feed->builder;
    enum feed_result result = FEED_AD;
    while (result == FEED_AD && builder->count < count) {
        cursor_take_predicted(&feed->next, feed->predictor->model, builder, input->bytes);
        result = builder->count < count ? take_line(feed, input) : FEED_AD;
    }
    if (builder->count > count) { /* the strings after the last attribute look like more */
        builder->count = count;
        feed->next.at = builder->draft.ends[count - 1];
    }
    return result;
}

static uint64_t digest_of_names(const struct builder *builder) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < builder->count; i++) {
        digest += hash_mix(builder->draft.names[i], 0);
    }
    return digest;
}

static struct stored_ad finish_ad(struct feed *feed, const char *text) {
    struct builder *builder = &feed->builder;
    const bool is_empty = builder->count == 0;
    if (is_empty) {
        builder_reserve(builder, 1);
        builder_add_copy(builder, NO_NAME, TEXT(""));
    }
    const size_t known_lines = builder->writer.slots_used;
    const uint64_t names = digest_of_names(builder);
    const struct stored_ad *usual = map_get(&feed->orders, names).pointer;
    const bool is_reordered = usual && builder_reorder(builder, usual->layout);
    struct stored_ad ad = builder_finish(builder, text);
    if (!usual) {
        map_at(&feed->orders, names)->pointer = arena_copy(&feed->arena, &ad, sizeof ad);
    }
    ad.first_line = ++feed->ads;
    if (!is_empty && !is_reordered) {
        predictor_learn(feed->predictor, builder, text, builder->writer.slots_used - known_lines,
                        false);
    }
    feed->sender = NULL;
    return ad;
}

enum feed_result feed_take(struct feed *feed, struct feed_input input, struct stored_ad *ad,
                           size_t *size) {
    if (input.bytes.size < INTEGER_SIZE) {
        return FEED_NEEDS_MORE;
    }
    const uint64_t count = integer_at(input.bytes.data);
    if (count > MAX_AD_LINES) {
        return garbled(feed, "an ad has more attributes than the limit of 1,000,000");
    }
    if (feed->sender != input.sender) {
        feed->sender = input.sender;
        feed->next = (struct cursor){0};
        builder_start(&feed->builder);
    }
    input.bytes.data += INTEGER_SIZE;
    input.bytes.size -= INTEGER_SIZE;
    const bool is_cut = input.bytes.size > MAX_AD_SIZE;
    input.bytes.size = is_cut ? MAX_AD_SIZE : input.bytes.size;

    enum feed_result result = take_lines(feed, &input, (uint32_t)count);
    uint32_t end = feed->next.at;
    for (unsigned i = 0; result == FEED_AD && i < TRAILING_STRINGS; i++) {
        struct text ignored;
        result = take_string(feed, &input, &end, &ignored);
    }
    if (result == FEED_AD) {
        *ad = finish_ad(feed, input.bytes.data);
        *size = INTEGER_SIZE + end;
    }
    return result == FEED_NEEDS_MORE && is_cut
               ? garbled(feed, "an ad is larger than the limit of 256 MiB")
               : result;
}

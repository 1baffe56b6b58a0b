/* Accountantnew.log under crashes, full disks, other writers and long use. */
#include "effort.h"
#include "support.h"
#include "usage/state.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define ALICE "alice@pool.example"
#define BOB "bob@pool.example"

/* These stand in for the C library's, to count, to fail, and to spare the disk. */
static unsigned syncs;
static bool syncs_fail;

int fsync(int fd) {
    (void)fd;
    syncs++;
    errno = EIO;
    return syncs_fail ? -1 : 0;
}

int fdatasync(int fildes) {
    return fsync(fildes);
}

static struct stat status_of(const struct office *office) {
    struct stat status;
    assert_int_equal(stat(office->path, &status), 0);
    return status;
}

static bool set(struct office *office, const char *name, enum figure figure, double value) {
    const struct change change = {CHANGE_SET, text_of(name), figure, value, 0};
    return books_change(office->books, &change, EPOCH, &office->error);
}

/* -1 if there is no such customer. */
static double figure_of(struct office *office, const char *name, enum figure figure) {
    const struct customer *customer = usage_find(books_usage(office->books), text_of(name));
    return customer ? customer_figure(customer, figure) : -1;
}

#define assert_figure(office, name, figure, value)                                                 \
    assert_true(figure_of(office, name, figure) == (value))

static void open_with(struct office *office, const char *log) {
    write_file(office->path, text_of(log));
    assert_true(reopen(office, EPOCH));
}

static bool file_has(struct office *office, const char *part) {
    return strstr(read_file(&office->arena, office->path).data, part) != NULL;
}

static struct slot_use use(const char *slot, const char *customer, double weight) {
    return (struct slot_use){text_of(slot), TEXT("<127.0.0.1:9>"), text_of(customer), weight, {0}};
}

static void survey(struct office *office, const struct slot_use *slots, size_t count, int64_t now) {
    books_begin_survey(office->books);
    for (size_t i = 0; i < count; i++) {
        books_survey(office->books, &slots[i]);
    }
    books_end_survey(office->books, now);
}

static void a_new_file_is_as_htcondor_writes_it(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    assert_true(books_save(office->books, NULL));
    const unsigned before = syncs;
    assert_true(set(office, ALICE, FIGURE_PRIORITY, 2.0000005001));
    assert_int_equal(syncs, before + 1);
    assert_string_equal(read_file(&office->arena, office->path).data,
                        "107 1 CreationTimestamp 1800000000\n"
                        "101 Accountant. * *\n"
                        "103 Accountant. LastUpdateTime 1800000000\n"
                        "101 Customer.<none> * *\n"
                        "103 Customer.<none> PriorityFactor 1000.000000\n"
                        "105 \n"
                        "103 Accountant. LastUpdateTime 1800000000\n"
                        "101 Customer." ALICE " * *\n"
                        "103 Customer." ALICE " Priority 2.000001\n"
                        "103 Customer." ALICE " PriorityFactor 1000.000000\n"
                        "106 \n");
    assert_int_equal(status_of(office).st_mode & 0777, 0600);
}

static void what_is_unknown_is_kept(void **state) {
    struct office *office = *state;
    open_with(office, "\xEF\xBB\xBF"
                      "107 7 CreationTimestamp 1234\r\n\r\n"
                      "101 Accountant. * *\n103 Accountant. Site \"north\"\n"
                      "103 Accountant. LastUpdateTime 1800000000\n"
                      "101 Customer.a@b * *\n103 Customer.a@b Budget 1\n"
                      "103 Customer.a@b BUDGET 2 * Rate\r\n103 Customer.a@b Gone 1\n"
                      "104 Customer.a@b gone\n103 Customer.a@b priorityfactor 3 + 4\n"
                      "103 Customer.a@b Priority -nan\n103 Customer.never@made Priority 5\n"
                      "101 Resource.s@x * *\n103 Resource.s@x RemoteUser \"a@b\"\n"
                      "103 Resource.s@x Rack 9\n101 Future.x * *\n103 Future.x Value {1, 2}\n");
    const struct slot_use slot = {TEXT("s"), TEXT("x"), TEXT("a@b"), 2, {0}};
    survey(office, &slot, 1, EPOCH);
    assert_true(books_save(office->books, NULL));
    assert_figure(office, "a@b", FIGURE_FACTOR, 7);
    assert_figure(office, "a@b", FIGURE_PRIORITY, 0);
    assert_true(file_has(office, "107 8 CreationTimestamp 1234\n"));
    assert_true(file_has(office, "103 Accountant. Site \"north\"\n"));
    assert_true(file_has(office, "* *\n103 Customer.a@b BUDGET 2 * Rate\n103 Customer.a@b Prio"));
    assert_true(file_has(office, "103 Resource.s@x Rack 9\n"));
    assert_true(file_has(office, "101 Future.x * *\n103 Future.x Value {1, 2}\n"));
    assert_false(file_has(office, "never@made"));
    const struct report_ads report = report_customers(office->books, &office->arena);
    assert_string_equal(attribute(&report.ads.items[1], "Budget"), "2 * Rate");

    const struct change removal = {.kind = CHANGE_DELETE, .customer = TEXT("a@b")};
    assert_true(books_change(office->books, &removal, EPOCH, NULL));
    assert_true(reopen(office, EPOCH));
    assert_true(books_save(office->books, NULL));
    assert_false(file_has(office, "BUDGET"));
}

static void a_file_cut_anywhere_has_each_whole_change(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    size_t ends[3];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_true(set(office, ALICE, FIGURE_FLOOR, (double)i + 10));
        ends[i] = (size_t)status_of(office).st_size;
    }
    const struct text whole = read_file(&office->arena, office->path);
    for (size_t size = ends[0], changes = 0; size <= whole.size; size++) {
        changes += changes < 2 && size == ends[changes + 1];
        write_file(office->path, (struct text){whole.data, size});
        assert_true(reopen(office, EPOCH));
        assert_figure(office, ALICE, FIGURE_FLOOR, (double)changes + 10);
        assert_int_equal(books_unfinished_line(office->books) != 0, size != ends[changes]);
    }
}

static void a_torn_end_is_dropped_and_not_built_upon(void **state) {
    struct office *office = *state;
    const struct text logs[] = {
        TEXT("101 Customer.a@b * *\n103 Customer.a@b Floor 1\n103 Customer.a@b Floor 2"),
        TEXT("101 Customer.a@b * *\n103 Customer.a@b Floor 1\n\0\0\0\0"),
        TEXT("101 Customer.a@b * *\n103 Customer.a@b Floor 1\n105 \n102 Customer.a@b\n1\0\0\n"),
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        write_file(office->path, logs[i]);
        assert_true(reopen(office, EPOCH));
        assert_int_equal(books_unfinished_line(office->books), 3);
        assert_true(set(office, BOB, FIGURE_FLOOR, 3));
        assert_true(reopen(office, EPOCH));
        assert_figure(office, "a@b", FIGURE_FLOOR, 1);
        assert_figure(office, BOB, FIGURE_FLOOR, 3);
    }
}

static void corruption_is_named_by_line(void **state) {
    struct office *office = *state;
    const struct text lines[] = {TEXT("108 what"), TEXT("103 Customer.a@b Floor"),
                                 TEXT("103 Customer.a@b Floor (1"), TEXT("101 Cus\0tomer * *")};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct text_buffer log = {.arena = &office->arena};
        buffer_add(&log, TEXT("101 Customer.a@b * *\n105 \n"));
        buffer_add(&log, lines[i]);
        buffer_add(&log, TEXT("\n106 \n"));
        write_file(office->path, buffer_text(&log));
        assert_false(reopen(office, EPOCH));
        assert_string_equal(office->error.file, office->path);
        assert_int_equal(office->error.line, 3);
        assert_true(text_equal(read_file(&office->arena, office->path), buffer_text(&log)));
    }
}

static void limit_file_size(rlim_t size) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void a_full_disk_refuses_the_change_and_loses_nothing(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    assert_true(set(office, ALICE, FIGURE_FACTOR, 5));
    const struct text before = read_file(&office->arena, office->path);
    const ino_t inode = status_of(office).st_ino;
    const struct slot_use slot = use("slot1", ALICE, 2);
    survey(office, &slot, 1, EPOCH);

    limit_file_size(before.size + 30);
    const bool any_succeeded = set(office, ALICE, FIGURE_FACTOR, 6) || /* in an append */
                               set(office, BOB, FIGURE_FACTOR, 7) ||   /* in a replacement */
                               books_save(office->books, &office->error);
    limit_file_size(RLIM_INFINITY);
    assert_false(any_succeeded);
    assert_int_equal(office->error.status, HAGGLE_SYSTEM_ERROR);
    assert_true(text_equal(read_file(&office->arena, office->path), before));
    assert_figure(office, ALICE, FIGURE_FACTOR, 5);
    assert_figure(office, BOB, FIGURE_FACTOR, -1);

    assert_true(books_save(office->books, NULL));
    assert_int_not_equal(status_of(office).st_ino, inode); /* a copy under way stays whole */
    assert_true(reopen(office, EPOCH + 10));
    assert_figure(office, ALICE, FIGURE_FACTOR, 5);
    assert_figure(office, ALICE, FIGURE_WEIGHTED_ACCUMULATED_USAGE, 20);
    assert_figure(office, BOB, FIGURE_FACTOR, -1);
}

static void a_change_that_misses_the_disk_is_refused(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    assert_true(set(office, ALICE, FIGURE_FACTOR, 5));
    syncs_fail = true;
    const bool any_succeeded =
        set(office, ALICE, FIGURE_FACTOR, 6) || set(office, ALICE, FIGURE_FACTOR, 7);
    syncs_fail = false;
    assert_false(any_succeeded);
    assert_true(reopen(office, EPOCH));
    assert_figure(office, ALICE, FIGURE_FACTOR, 5);
}

static void a_replaced_file_is_written_anew(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    assert_true(set(office, ALICE, FIGURE_FACTOR, 5));
    write_file(office->path, read_file(&office->arena, office->path));
    assert_true(set(office, BOB, FIGURE_FACTOR, 6));
    assert_true(reopen(office, EPOCH));
    assert_figure(office, ALICE, FIGURE_FACTOR, 5);
    assert_figure(office, BOB, FIGURE_FACTOR, 6);
}

static void read_only_books_write_nothing(void **state) {
    struct office *office = *state;
    const struct text log = TEXT("101 Customer.a@b * *\n103 Customer.a@b Floor 1\n105 \n");
    write_file(office->path, log);
    office->books = books_create();
    assert_true(books_open(office->books, &office->settings, BOOKS_READ_ONLY, EPOCH, NULL));
    assert_true(books_save(office->books, NULL));
    assert_false(set(office, "a@b", FIGURE_FLOOR, 2));
    assert_figure(office, "a@b", FIGURE_FLOOR, 1);
    assert_true(text_equal(read_file(&office->arena, office->path), log));
}

static void no_name_can_forge_a_line(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    assert_true(set(office, ALICE, FIGURE_FACTOR, 5));
    const char *forgery = "x@y * *\n102 Customer." ALICE "\n101 z";
    assert_false(set(office, forgery, FIGURE_FACTOR, 1));
    assert_false(set(office, "", FIGURE_FACTOR, 1));
    assert_false(set(office, ALICE, FIGURE_PRIORITY, NAN));
    struct slot_use slots[] = {use("slot1", forgery, 1), use(forgery, BOB, 1),
                               use("slot3", "quote\"@y\\", 1), use("slot4", BOB, INFINITY)};
    survey(office, slots, COUNT_OF(slots), EPOCH);
    slots[3].limits = text_of(forgery);
    books_match(office->books, &slots[3], true, EPOCH);
    assert_figure(office, forgery, FIGURE_RESOURCES_USED, 1);
    assert_true(books_save(office->books, NULL));
    assert_true(reopen(office, EPOCH));
    assert_figure(office, ALICE, FIGURE_FACTOR, 5);
    assert_figure(office, BOB, FIGURE_RESOURCES_USED, 1);
}

static void matches_are_charged_until_the_next_survey(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    struct slot_use whole = use("slot1", ALICE, 16), piece = use("slot2", BOB, 2);
    whole.limits = TEXT("db.orders:2.5, matlab");
    piece.limits = TEXT("MATLAB bad-name");
    books_match(office->books, &whole, false, EPOCH + 10);
    books_match(office->books, &piece, true, EPOCH + 20);
    books_match(office->books, &piece, true, EPOCH + 30);
    struct report_ad ad = report_resources(office->books, &office->arena, TEXT(BOB));
    assert_string_equal(attribute(&ad, "Name2"), "\"slot2@<127.0.0.1:9>_cp_match_001\"");
    assert_string_equal(attribute(&ad, "StartTime2"), "1800000030");
    ad = report_priorities(office->books, &office->arena, false);
    assert_string_equal(attribute(&ad, "ConcurrencyLimit_db_orders"), "2.5");
    assert_string_equal(attribute(&ad, "ConcurrencyLimit_matlab"), "3.0");
    assert_true(books_save(office->books, NULL));

    assert_true(reopen(office, EPOCH + 40));
    books_begin_survey(office->books);
    const struct text limits = books_survey_matched(office->books, whole.name, whole.address);
    assert_true(text_equal(limits, whole.limits));
    const struct slot_use child = use("slot2_1", BOB, 2);
    books_survey(office->books, &child);
    books_end_survey(office->books, EPOCH + 60);
    assert_figure(office, ALICE, FIGURE_WEIGHTED_ACCUMULATED_USAGE, 16 * 50);
    assert_figure(office, BOB, FIGURE_WEIGHTED_ACCUMULATED_USAGE, 2 * 40 + 2 * 30);
    assert_figure(office, BOB, FIGURE_ACCUMULATED_USAGE, 40 + 30);
    assert_figure(office, "<none>", FIGURE_WEIGHTED_RESOURCES_USED, 2);
    ad = report_resources(office->books, &office->arena, TEXT(BOB));
    assert_int_equal(ad.attributes.count, 2);
    assert_string_equal(attribute(&ad, "StartTime1"), "1800000060");
}

static void new_groups_take_over_their_members(void **state) {
    struct office *office = *state;
    assert_true(reopen(office, EPOCH));
    const struct slot_use slot = use("slot1", "physics.cms." ALICE, 3);
    survey(office, &slot, 1, EPOCH);
    configure(office, "GROUP_NAMES = physics physics.cms\n");
    assert_true(books_reconfigure(office->books, &office->settings, NULL));
    configure(office, "GROUP_NAMES =\nPRIORITY_HALFLIFE = -1\n");
    assert_false(books_reconfigure(office->books, &office->settings, &office->error));
    assert_int_equal(office->error.line, 2);
    survey(office, &slot, 1, EPOCH + 1);
    assert_figure(office, "<none>", FIGURE_WEIGHTED_RESOURCES_USED, 0);
    assert_figure(office, "physics.cms", FIGURE_WEIGHTED_RESOURCES_USED, 3);
    assert_figure(office, "physics", FIGURE_WEIGHTED_RESOURCES_USED, 0);
    assert_figure(office, "physics", FIGURE_HIER_WEIGHTED_RESOURCES_USED, 3);
}

/* Each slot lasts eight cycles under a name that never comes back. */
static void file_and_memory_stay_level(void **state) {
    enum { CYCLES = 10000, SLOTS = 8, LIMIT = 50000 };
    struct office *office = *state;
    configure(office, "MAX_ACCOUNTANT_DATABASE_SIZE = 50000\n");
    assert_true(reopen(office, EPOCH));
    char names[SLOTS][32] = {0};
    struct slot_use slots[SLOTS];
    for (int cycle = 0; cycle < CASES(CYCLES); cycle++) {
        const int64_t now = EPOCH + 60 * (int64_t)cycle;
        survey(office, slots, (size_t)(cycle < SLOTS ? cycle : SLOTS), now);
        const int place = cycle % SLOTS;
        snprintf(names[place], sizeof names[place], "slot1_%d@host", cycle);
        slots[place] = use(names[place], place % 2 ? ALICE : BOB, 0.25);
        slots[place].limits = TEXT("matlab");
        books_match(office->books, &slots[place], cycle % 3 == 0, now);
        assert_true(books_save(office->books, NULL));
        assert_in_range(status_of(office).st_size, 1, LIMIT + 4000);
        assert_in_range(office->books->records.table.allocations, 1, 1200);
    }
    const struct usage *usage = books_usage(office->books);
    const struct figures kept = usage_find(usage, TEXT(ALICE))->figures;
    assert_true(reopen(office, usage->last_update));
    for (enum figure figure = FIGURE_ACCUMULATED_USAGE; figure < FIGURE_COUNT; figure++) {
        assert_figure(office, ALICE, figure, kept.values[figure]);
    }
    assert_figure(office, ALICE, FIGURE_PRIORITY, kept.values[FIGURE_PRIORITY]);
    assert_figure(office, ALICE, FIGURE_RESOURCES_USED, kept.values[FIGURE_RESOURCES_USED]);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, office_create, office_destroy)

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        TEST(a_new_file_is_as_htcondor_writes_it),
        TEST(what_is_unknown_is_kept),
        TEST(a_file_cut_anywhere_has_each_whole_change),
        TEST(a_torn_end_is_dropped_and_not_built_upon),
        TEST(corruption_is_named_by_line),
        TEST(a_full_disk_refuses_the_change_and_loses_nothing),
        TEST(a_change_that_misses_the_disk_is_refused),
        TEST(a_replaced_file_is_written_anew),
        TEST(read_only_books_write_nothing),
        TEST(no_name_can_forge_a_line),
        TEST(matches_are_charged_until_the_next_survey),
        TEST(new_groups_take_over_their_members),
        TEST(file_and_memory_stay_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

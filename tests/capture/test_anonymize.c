/* haggle snapshot --from --anonymize. Each pool has a policy that only lets the stated number of
 * jobs match, so a name that is replaced inconsistently changes the count. */
#include "support.h"

#include <string.h>

static const char *slot(const char *host, const char *more) {
    return formatted("Name = \"slot1@%s.wisteria.example\"\nMachine = \"%s.wisteria.example\"\n"
                     "State = \"Unclaimed\"\nCpus = 1\nRequirements = true\n%s\n\n",
                     host, host, more);
}

static const char *job(const char *owner, int cluster, const char *more) {
    return formatted("GlobalJobId = \"porch.wisteria.example#%d.0#1\"\nClusterId = %d\nProcId = 0\n"
                     "JobStatus = 1\nOwner = \"%s\"\nUser = \"%s@wisteria.example\"\n"
                     "RequestCpus = 1\nRequirements = true\n%s\n\n",
                     cluster, cluster, owner, owner, more);
}

static void write_pool(const char *slots, const char *jobs, const char *configuration) {
    write_file("in/slots.ads", slots);
    write_file("in/jobs.ads", jobs);
    write_file("in/pool.conf", configuration);
}

/* Returns all of the copy's text. */
static const char *anonymize(int matches) {
    assert_contains(output_of(HAGGLE("snapshot", "out", "--from", "in", "--anonymize")),
                    formatted("gives the same %d match", matches));
    return formatted("%s%s%s", read_file("out/slots.ads"), read_file("out/jobs.ads"),
                     read_file("out/pool.conf"));
}

static void check_gone(const char *text, const char *const *words) {
    for (; *words; words++) {
        if (strcasestr(text, *words)) {
            fail_msg("'%s' is still in:\n%s", *words, text);
        }
    }
}

#define assert_gone(text, ...)                                                                     \
    check_gone(text, ARGUMENTS("wisteria", "example", "porch", __VA_ARGS__))

static void names_go_from_all_that_policy_reads(void **state) {
    (void)state;
    write_pool(
        slot("larch", "Guests = { \"INGRID\", \"tomas\" }\nDetails = [ Patron = \"ingrid\" ]\n"
                      "MyAddress = \"<198.51.100.77:9618?addrs=[2001:db8--77aa]-9618>\"\n"
                      "Requirements = member(Owner, Guests) && Details.Patron =?= Owner && "
                      "stringListMember(Machine, Hosts) && Iwd == strcat(\"/home/\", Owner) && "
                      "regexp(\"/CN=Ingrid Solberg$\", Subject) && splitUserName(Mail)[0] == Owner "
                      "&& ingrid_may_run /* ask Solberg */\ningrid_may_run = true"),
        job("ingrid", 1,
            "Hosts = \"rowan.wisteria.example, larch.wisteria.example\"\nIwd = \"/home/ingrid\"\n"
            "Subject = \"/O=Wisteria/CN=Ingrid Solberg\"\nMail = \"ingrid@post.example\"\n"
            "Requirements = regexp(\"^<198\\.51\\.\", MyAddress)"),
        "");
    assert_gone(anonymize(1), "ingrid", "solberg", "tomas", "larch", "rowan", "198", "2001", "db8");
}

static void what_nothing_reads_is_dropped_but_for_numbers(void **state) {
    (void)state;
    write_pool(slot("larch", "Mips = 4100\nNote = kept by marta\nSize = 4 marta\nClaimId = 77123"),
               job("ingrid", 1, "Cmd = \"/bin/thesis\"\nArgs = \"-x\"\nEnvironment = \"A=1\""),
               "# marta's pool\nCONDOR_HOST = hub.example\nNEGOTIATOR_HOST = hub\nMARTA_X = 1\n");
    const char *text = anonymize(1);
    assert_gone(text, "marta", "thesis", "Cmd", "Args", "Environment", "hub", "77123");
    assert_contains(text, "Mips = 4100\n");
}

static void a_string_may_name_an_attribute(void **state) {
    (void)state;
    write_pool(slot("larch", "Key = \"Project\"\nProject = \"fjords\"\n"
                             "Requirements = MY[Key] == \"fjords\""),
               job("ingrid", 1, ""), "");
    assert_gone(anonymize(1), "fjords");
}

static void software_and_versions_stay(void **state) {
    (void)state;
    write_pool(slot("gpu07", "Microarch = \"x86_64-v4\"\nOpSysAndVer = \"AlmaLinux9\"\n"
                             "CondorVersion = \"$CondorVersion: 25.14.1 2026-10-16 $\""),
               job("ingrid", 1,
                   "Requirements = Microarch >= \"x86_64-v3\" && OpSysAndVer == \"almalinux9\" && "
                   "versionGE(split(CondorVersion)[1], \"9.0.0\") && "
                   "regexp(\"^GPU[0-9]*[5-8]\\.\\w\", Machine, \"i\")"),
               "");
    const char *text = anonymize(1);
    assert_contains(text, "\"$CondorVersion: 25.14.1 2026-10-16 $\"");
    assert_contains(text, "\"AlmaLinux9\"");
    assert_gone(text, "@gpu", "^gpu");
}

/* Slots are plenty, but the quota admits one job of the group and the limit one of the others. */
static void groups_and_limits_keep_their_knobs(void **state) {
    (void)state;
    const char *grouped = "AccountingGroup = \"Arts.clay.ingrid\"";
    const char *limited = "ConcurrencyLimits = \"kiln.glaze:2\"";
    write_pool(formatted("%s%s%s%s%s%s", slot("larch", ""), slot("rowan", ""), slot("alder", ""),
                         slot("birch", ""), slot("cedar", ""), slot("hazel", "")),
               formatted("%s%s%s%s", job("ingrid", 1, grouped), job("ingrid", 2, grouped),
                         job("tomas", 3, limited), job("tomas", 4, limited)),
               "GROUP_NAMES = arts, arts.clay\nGROUP_QUOTA_arts = 2\nHALF = 0.5\n"
               "NEGOTIATOR.GROUP_QUOTA_DYNAMIC_ARTS.CLAY = $(HALF)\nKILN.GLAZE_LIMIT = 3\n");
    write_file(
        "in/priorities.ads",
        "Name = \"Arts.clay.ingrid@wisteria.example\"\nPriority = 9.0\nPriorityFactor = 3.0");
    const char *text = anonymize(2);
    assert_gone(formatted("%s%s", text, read_file("out/priorities.ads")), "arts", "clay", "kiln",
                "glaze", "ingrid");
}

static void policy_in_knobs_and_maps_is_kept(void **state) {
    (void)state;
    write_pool(
        formatted("%s%s%s", slot("larch", "Price = \"$(A)\""), slot("alder", "Price = \"$(A)\""),
                  slot("rowan", "")),
        formatted("%s%s%s", job("ingrid", 1, ""), job("ingrid", 2, ""),
                  job("tomas", 3, "Requirements = userMap(\"Crafts\", Owner) == \"potter\"")),
        "BAD = \"larch.wisteria.example\"\n"
        "NEGOTIATOR_SLOT_CONSTRAINT = Machine != $(BAD) && Price =?= \"$(DOLLAR)(A)\"\n"
        "NEGOTIATOR_JOB_CONSTRAINT = Owner != \"ingrid\"\n"
        "NEGOTIATOR_CLASSAD_USER_MAP_NAMES = Crafts\nCLASSAD_USER_MAPFILE_Crafts = /no/crafts.map");
    write_file("in/crafts.map", "* ingrid weaver\n* tomas potter\n");
    assert_gone(anonymize(1), "larch", "ingrid", "tomas", "crafts", "potter", "weaver");
}

/* With one slot, the first by name wins: `user10@` is before `user1@`. */
static void ties_go_the_same_way(void **state) {
    (void)state;
    write_pool(slot("larch", ""),
               formatted("%s%s%s", job("user2", 1, ""), job("user1", 2, ""), job("user10", 3, "")),
               "");
    assert_gone(anonymize(1), "user1");
    assert_contains(output_of(HAGGLE("match", "out", "--format", "tsv")), "#3.0\t");
}

static void a_changed_match_is_reported(void **state) {
    (void)state;
    write_pool(slot("larch", "Requirements = size(Owner) == 3"), job("ola", 7, ""), "");
    const struct result result = HAGGLE("snapshot", "out", "--from", "in", "--anonymize");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "#7.0 had slot1@");
    assert_contains(result.out, "and now has no slot\n");
    assert_contains(result.out, "changed the match of 1 job;");
    assert_gone(result.out, "larch");
    assert_contains(read_file("out/slots.ads"), "size(Owner) == 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(names_go_from_all_that_policy_reads),
        CLI_TEST(what_nothing_reads_is_dropped_but_for_numbers),
        CLI_TEST(a_string_may_name_an_attribute),
        CLI_TEST(software_and_versions_stay),
        CLI_TEST(groups_and_limits_keep_their_knobs),
        CLI_TEST(policy_in_knobs_and_maps_is_kept),
        CLI_TEST(ties_go_the_same_way),
        CLI_TEST(a_changed_match_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "config/host.h"

#include "config/addresses.h"
#include "config/words.h"

#include <fcntl.h>
#include <netdb.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

static void define_text(struct config *config, const char *name, struct text value) {
    store_define(config, text_of(name), value, (struct place){0});
}

static void define(struct config *config, const char *name, const char *value) {
    define_text(config, name, text_of(value));
}

static void define_number(struct config *config, const char *name, long value) {
    define_text(config, name, text_format(&config->scratch, "%ld", value));
}

/* The start of a file, ended by a NUL; empty if it cannot be read. */
static struct text read_start(const char *path, char *buffer, size_t capacity) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = file < 0 ? 0 : read(file, buffer, capacity - 1);
    if (file >= 0) {
        close(file);
    }
    buffer[size > 0 ? size : 0] = '\0';
    return text_of(buffer);
}

/* A core is counted at the first of its threads. */
static long count_cores(void) {
    long cores = 0;
    for (long cpu = sysconf(_SC_NPROCESSORS_CONF) - 1; cpu >= 0; cpu--) {
        char path[96], siblings[16];
        (void)snprintf(path, sizeof path,
                       "/sys/devices/system/cpu/cpu%ld/topology/thread_siblings_list", cpu);
        if (read_start(path, siblings, sizeof siblings).size && strtol(siblings, NULL, 10) == cpu) {
            cores++;
        }
    }
    return cores ? cores : sysconf(_SC_NPROCESSORS_ONLN);
}

static const char *distribution_name(const char *description) {
    static const char *const names[][2] = {
        {"red hat", "RedHat"},      {"fedora", "Fedora"},      {"ubuntu", "Ubuntu"},
        {"debian", "Debian"},       {"centos", "CentOS"},      {"rocky", "Rocky"},
        {"almalinux", "AlmaLinux"}, {"amazon", "AmazonLinux"}, {"opensuse", "openSUSE"},
        {"suse", "SUSE"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasestr(description, names[i][0])) {
            return names[i][1];
        }
    }
    return "LINUX";
}

static void define_distribution(struct config *config) {
    char buffer[4096];
    struct text rest = read_start("/etc/os-release", buffer, sizeof buffer);
    struct text description = TEXT("Unknown");
    for (struct text line, value; text_next_item(&rest, "\n", &line);) {
        if (take_prefix(&line, "PRETTY_NAME=") && text_next_item(&line, "\"", &value)) {
            description = text_copy(&config->scratch, value);
        }
    }
    const char *name = distribution_name(description.data);
    char *end;
    const long major = strtol(description.data + skip_until(description, 0, DIGITS), &end, 10);
    const long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    define_text(config, "OPSYSLONGNAME", description);
    define(config, "OPSYSNAME", name);
    define(config, "OPSYSSHORTNAME", name);
    define_text(config, "OPSYSANDVER", text_format(&config->scratch, "%s%ld", name, major));
    if (major > 0) {
        define_number(config, "OPSYSMAJORVER", major);
        define_number(config, "OPSYSVER", major * 100 + minor);
    }
}

static void define_imaginary(struct config *config) {
    static const char *const knobs[][2] = {
        {"ARCH", "X86_64"},
        {"UNAME_ARCH", "x86_64"},
        {"UNAME_OPSYS", "Linux"},
        {"OPSYS", "LINUX"},
        {"OPSYSLEGACY", "LINUX"},
        {"OPSYSNAME", "AlmaLinux"},
        {"OPSYSSHORTNAME", "AlmaLinux"},
        {"OPSYSLONGNAME", "AlmaLinux release 9.0"},
        {"OPSYSANDVER", "AlmaLinux9"},
        {"OPSYSMAJORVER", "9"},
        {"OPSYSVER", "900"},
        {"CondorIsAdmin", "true"},
        {"HOSTNAME", "pool"},
        {"FULL_HOSTNAME", "pool.example"},
        {"IP_ADDRESS", "127.0.0.1"},
        {"USERNAME", "condor"},
        {"DETECTED_CPUS", "$(DETECTED_CORES)"},
    };
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        define(config, knobs[i][0], knobs[i][1]);
    }
}

void host_define_platform(struct config *config) {
    if (config->options.imaginary) {
        define_imaginary(config);
        return;
    }
    struct utsname system = {0};
    uname(&system);
    define(config, "ARCH", strcmp(system.machine, "x86_64") == 0 ? "X86_64" : system.machine);
    define(config, "UNAME_ARCH", system.machine);
    define(config, "UNAME_OPSYS", system.sysname);
    define(config, "UTSNAME_MACHINE", system.machine);
    define(config, "UTSNAME_NODENAME", system.nodename);
    define(config, "UTSNAME_RELEASE", system.release);
    define(config, "UTSNAME_SYSNAME", system.sysname);
    define(config, "UTSNAME_VERSION", system.version);
    define(config, "OPSYS", "LINUX");
    define(config, "OPSYSLEGACY", "LINUX");
    define_distribution(config);
    define(config, "CondorIsAdmin", geteuid() == 0 ? "true" : "false");
    define_number(config, "DETECTED_MEMORY", sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20);
    define_number(config, "DETECTED_CORES", sysconf(_SC_NPROCESSORS_ONLN));
    define_number(config, "DETECTED_PHYSICAL_CPUS", count_cores());
}

/* A batch system that started us may have granted fewer processors than there are. */
static void define_processors(struct config *config, long count) {
    static const char *const variables[] = {"OMP_THREAD_LIMIT", "SLURM_CPUS_ON_NODE"};
    define_number(config, "DETECTED_CPUS", count);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = store_getenv(config, text_of(variables[i]));
        const long limit = value ? strtol(value, NULL, 10) : 0;
        if (limit > 0 && limit < count) {
            count = limit;
            define_number(config, "DETECTED_CPUS_LIMIT", limit);
        }
    }
}

/* Empty if it cannot be expanded; whoever reads the knob itself is told why. */
static struct text value_of(struct config *config, const char *knob) {
    struct config_value value;
    return config_get(config, knob, &value, NULL) ? value.text : TEXT("");
}

/* Only for a daemon, as DNS can take longer than a whole cycle of ours. */
static void canonicalize(struct config *config, char name[NI_MAXHOST]) {
    bool no_dns = false;
    struct addrinfo *found;
    if (config->options.is_daemon && config_boolean(config, "NO_DNS", false, &no_dns, NULL) &&
        !no_dns &&
        getaddrinfo(name, NULL, &(struct addrinfo){.ai_flags = AI_CANONNAME}, &found) == 0) {
        (void)snprintf(name, NI_MAXHOST, "%s", found->ai_canonname);
        freeaddrinfo(found);
    }
}

static void define_names(struct config *config) {
    char name[NI_MAXHOST] = "";
    struct text full = value_of(config, "NETWORK_HOSTNAME"), host, domain;
    if (!full.size) {
        gethostname(name, sizeof name);
        canonicalize(config, name);
        full = text_of(name);
    }
    if (!split_at(full, '.', &host, &domain)) {
        domain = value_of(config, "DEFAULT_DOMAIN_NAME");
        take_prefix(&domain, ".");
    }
    define_text(config, "HOSTNAME", host);
    define_text(config, "FULL_HOSTNAME",
                text_format(&config->scratch, "%.*s%s%.*s", TEXT_ARGS(host), domain.size ? "." : "",
                            TEXT_ARGS(domain)));
}

static void define_addresses(struct config *config) {
    struct address_wishes wishes = {.interfaces = TEXT("*"), .ipv4 = true, .ipv6 = true};
    if (config->options.is_daemon) {
        const struct text interfaces = value_of(config, "NETWORK_INTERFACE");
        wishes = (struct address_wishes){interfaces.size ? interfaces : wishes.interfaces,
                                         !is_word(value_of(config, "ENABLE_IPV4"), "false"),
                                         !is_word(value_of(config, "ENABLE_IPV6"), "false")};
    }
    const struct host_addresses found = choose_addresses(&wishes);
    define(config, "IPV4_ADDRESS", found.ipv4);
    define(config, "IPV6_ADDRESS", found.ipv6);
    define(config, "IP_ADDRESS", found.prefers_ipv6 ? found.ipv6 : found.ipv4);
    define(config, "IP_ADDRESS_IS_IPV6", found.prefers_ipv6 ? "true" : "false");
}

static void define_users(struct config *config) {
    char buffer[4096];
    struct passwd entry, *found;
    if (getpwnam_r("condor", &entry, buffer, sizeof buffer, &found) == 0 && found) {
        define(config, "TILDE", found->pw_dir);
    }
    if (getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found) == 0 && found) {
        define(config, "USERNAME", found->pw_name);
    }
    define_number(config, "REAL_UID", getuid());
    define_number(config, "REAL_GID", getgid());
    define_number(config, "PID", getpid());
    define_number(config, "PPID", getppid());
}

void host_define_identity(struct config *config, bool count_hyperthreads) {
    if (config->options.imaginary) {
        return;
    }
    define_names(config);
    define_addresses(config);
    define_users(config);
    define_processors(config, count_hyperthreads ? sysconf(_SC_NPROCESSORS_ONLN) : count_cores());
}

# shellcheck shell=bash
# What the live tests share. Each runs inside `tools/test-pool --no-pool`, and ends at its first
# failure.
set -Eeuo pipefail
trap '((BASH_SUBSHELL)) || echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

# shellcheck source=tools/test-pool-hosts.sh
source /haggle/tools/test-pool-hosts.sh

# Only a failure waits this long.
PATIENCE=60

mkdir -m 1777 /tmp/jobs

fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

is_stock() {
    [[ $POOL_NEGOTIATOR == "$STOCK_NEGOTIATOR" ]]
}

has_leases() {
    [[ $(condor_userprio -help 2>&1) == *-duration* ]]
}

# prints EXPECTED COMMAND...: whether that is the output, with its words joined by single spaces.
prints() {
    local expected=$1 words
    shift
    read -rd '' -a words <<<"$("$@" 2>&1)" || true
    printed=${words[*]:0:200}
    [[ $printed == "$expected" ]]
}

expect() {
    prints "$@" || fail "\`${*:2}\` gave \`$printed\`, not \`$1\`"
}

await() {
    within "$PATIENCE" prints "$@" || fail "\`${*:2}\` still gives \`$printed\`, not \`$1\`"
}

# expect_match PATTERN COMMAND...
expect_match() {
    local output
    output=$("${@:2}" 2>&1) || true
    grep -Eq -- "$1" <<<"$output" || fail "\`${*:2}\` has no \`$1\` in:"$'\n'"$output"
}

await_ads() {
    within "$PATIENCE" is_advertised "$@" || fail "the collector lacks an ad of one of: $*"
}

# submit USER COUNT [SUBMIT-COMMAND...]: jobs that run until they are removed.
submit() {
    printf '%s\n' 'executable = /bin/sleep' 'arguments = 3000' 'transfer_executable = false' \
        'should_transfer_files = no' 'request_memory = 128' 'request_disk = 128' "${@:3}" \
        "queue $2" | (cd /tmp/jobs && as_user "$1" condor_submit -terse -) >/dev/null
}

# running ATTRIBUTE [CONSTRAINT]: "VALUE=COUNT" for the jobs that run.
running() {
    condor_q -allusers -constraint "JobStatus == 2 && (${2:-true})" -af "$1" | sort | uniq -c |
        awk '{ print $2 "=" $1 }'
}

# account NAME ATTRIBUTE...: asks the negotiator itself. A name without a domain is a group's.
account() {
    condor_userprio -negotiator -allusers -modular -constraint "Name == \"$1\"" -af "${@:2}"
}

# The same, as the negotiator told the collector.
published() {
    condor_userprio -allusers -modular -constraint "Name == \"$1\"" -collector -af "${@:2}"
}

last_update() {
    condor_userprio -negotiator -grouprollup -legacy -long | sed -n 's/^LastUpdate = //p'
}

is_updated_after() {
    local now
    now=$(last_update 2>/dev/null) && ((${now:-0} > $1))
}

# Returns once a whole cycle has run that began after the call.
await_cycle() {
    within "$PATIENCE" is_updated_after "$EPOCHSECONDS" || fail "no cycle begins"
    within "$PATIENCE" is_updated_after "$(last_update)" || fail "no second cycle begins"
}

# reconfigure HOST KNOB...
reconfigure() {
    printf '%s\n' "${@:2}" >>"$POOL/$1/config"
    CONDOR_CONFIG=$POOL/$1/config condor_reconfig >/dev/null
}

# The negotiators that run, by the program's path.
negotiator_processes() {
    local process
    for process in /proc/[0-9]*; do
        if [[ $process/exe -ef ${1:-$POOL_NEGOTIATOR} ]]; then echo "${process#/proc/}"; fi
    done
}

count_negotiators() {
    negotiator_processes "$@" | wc -l
}

negotiator_answers() {
    last_update &>/dev/null
}

# switch_to PROGRAM: as an administrator does it, on the host `main`.
switch_to() {
    condor_off -daemon negotiator >/dev/null
    await 0 count_negotiators
    await 0 count_negotiators "$STOCK_NEGOTIATOR"
    reconfigure main "NEGOTIATOR = $1"
    await "$1" condor_config_val -master NEGOTIATOR
    condor_on -daemon negotiator >/dev/null
    await 1 count_negotiators "$1"
    within "$PATIENCE" negotiator_answers || fail "$1 does not answer"
}

# static_slots COUNT: their configuration.
static_slots() {
    printf '%s\n' "NUM_CPUS = $1" "NUM_SLOTS_TYPE_1 = $1" 'SLOT_TYPE_1 = cpus=1' \
        'SLOT_TYPE_1_PARTITIONABLE = false'
}

# On the session that the collector hands to administrators, condor_userprio does not know the
# daemon's version, and then does not wait for its reply.
acknowledging() {
    echo 'SEC_ENABLE_REMOTE_ADMINISTRATION = false'
}

# factors: "NAME FACTOR" for each customer, in order.
factors() {
    condor_userprio -negotiator -allusers -modular -af Name 'round(PriorityFactor)' | sort
}

# has_factors FILE: whether the negotiator has each of that file's lines among its factors.
has_factors() {
    : >/tmp/missing
    factors >/tmp/factors 2>/dev/null && [[ -s /tmp/factors ]] || return
    ! grep -vxFf /tmp/factors "$1" >/tmp/missing
}

# stock_loads LOG FILE: condor_negotiator, in a pool of its own, finds these factors in that log.
stock_loads() {
    local -x CONDOR_CONFIG=$POOL/reader/config
    if [[ ! -e $CONDOR_CONFIG ]]; then
        add_host reader COLLECTOR <<'END'
COLLECTOR_HOST = 127.0.0.1:9700
USE_SHARED_PORT = false
SEC_USE_FAMILY_SESSION = false
NEGOTIATOR_ADDRESS_FILE = $(LOG)/.negotiator_address
END
        start_host reader
        await_ads collector
    fi
    install -o condor -m 600 "$1" "$POOL/reader/spool/Accountantnew.log"
    cp "$STOCK_NEGOTIATOR" /tmp/reader # so that it is not counted among the negotiators
    /tmp/reader -f </dev/null &
    PAUSE=0.3 within "$PATIENCE" has_factors "$2" ||
        fail "condor_negotiator does not load the log, or lacks: $(head -n 3 /tmp/missing)"
    kill -QUIT $!
    wait $!
}

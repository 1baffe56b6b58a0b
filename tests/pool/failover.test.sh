#!/usr/bin/env bash
# Under condor_had and condor_replication, a second central manager takes over with the accounts.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

# On one machine HTCondor's daemons tell each other apart only by their ports.
COMMON='COLLECTOR_HOST = 127.0.0.1:9618, 127.0.0.1:9619
SEC_USE_FAMILY_SESSION = false'

# manager NAME NUMBER
manager() {
    add_host "$1" COLLECTOR NEGOTIATOR HAD REPLICATION <<END
$COMMON
USE_SHARED_PORT = false
COLLECTOR_ARGS = -p $((9618 + $2))
HAD_ARGS = -p $((9650 + $2))
REPLICATION_ARGS = -p $((9660 + $2))
HAD_LIST = 127.0.0.1:9650, 127.0.0.1:9651
REPLICATION_LIST = 127.0.0.1:9660, 127.0.0.1:9661
HAD_USE_PRIMARY = true
HAD_USE_REPLICATION = true
HAD_CONTROLLEE = NEGOTIATOR
MASTER_NEGOTIATOR_CONTROLLER = HAD
HAD_CONNECTION_TIMEOUT = 1
REPLICATION_INTERVAL = 3
STATE_FILE = \$(SPOOL)/Accountantnew.log
MAX_ACCOUNTANT_DATABASE_SIZE = 3000
END
}

is_replicated() {
    grep -q "^103 Customer.$2 PriorityFactor $3" "$POOL/$1/spool/Accountantnew.log" 2>/dev/null
}

# at HOST COMMAND...: a tool prefers the negotiator of its own host.
at() {
    CONDOR_CONFIG=$POOL/$1/config "${@:2}"
}

# Ends a master and all below it at once, as a power cut would.
cut_power() {
    local child children
    kill -STOP "$1"
    read -ra children <"/proc/$1/task/$1/children" || true
    for child in "${children[@]}"; do cut_power "$child" 2>/dev/null || true; done
    kill -KILL "$1"
}

PATIENCE=180
manager primary 0
manager backup 1
{ echo "$COMMON" && static_slots 3; } | add_host access SCHEDD STARTD
for host in primary backup access; do start_host "$host"; done
use_host access
await_ads startd schedd negotiator

submit alice 1
await 'alice=1' running Owner
await 1 count_negotiators
await true at primary account alice@pool.example 'WeightedAccumulatedUsage > 0'
usage=$(at primary account alice@pool.example WeightedAccumulatedUsage)
at primary condor_userprio -setfactor alice@pool.example 11 >/dev/null
within "$PATIENCE" is_replicated backup alice@pool.example 11 || fail "the log is not replicated"

cut_power "$(<"$POOL/primary/run/master.pid")"
submit bob 1
await 'alice=1 bob=1' running Owner
await '11.0 true' at backup account alice@pool.example PriorityFactor \
    "WeightedAccumulatedUsage > $usage"

# The primary takes over again when it is back.
at backup condor_userprio -setfactor bob@pool.example 22 >/dev/null
start_host primary
await 2 grep -c "Started .*\"$POOL_NEGOTIATOR\"" "$POOL/primary/log/MasterLog"
await 1 count_negotiators
await 22.0 at primary account bob@pool.example PriorityFactor
submit carol 1
await 'alice=1 bob=1 carol=1' running Owner
expect_match 'Matched .* carol@' cat "$POOL/primary/log/MatchLog"

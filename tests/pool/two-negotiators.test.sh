#!/usr/bin/env bash
# Beside other negotiators, each with a slot constraint, each hands out and charges only its own.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

# another NAME PROGRAM SLOT
another() {
    cat <<END
$1 = $2
$1_ARGS = -local-name $1
DAEMON_LIST = \$(DAEMON_LIST) $1
$1.NEGOTIATOR_NAME = $1
$1.NEGOTIATOR_SLOT_CONSTRAINT = SlotID == $3
$1.NEGOTIATOR_LOG = \$(LOG)/NegotiatorLog.$1
$1.NEGOTIATOR_MATCH_LOG = \$(LOG)/MatchLog.$1
$1.ACCOUNTANT_DATABASE_FILE = \$(SPOOL)/Accountant.$1.log
END
}

start_pool <<END
$(static_slots 4)
NEGOTIATOR_NAME = first
NEGOTIATOR_SLOT_CONSTRAINT = SlotID == 1
$(another second "$STOCK_NEGOTIATOR" 2)
$(another third "$POOL_NEGOTIATOR" 3)
DC_DAEMON_LIST = +second third
END
names() {
    condor_status -negotiator -af Name | sort
}
await 'first@main.pool.example second@main.pool.example third@main.pool.example' names

submit alice 8
await 'slot1@main.pool.example=1 slot2@main.pool.example=1 slot3@main.pool.example=1' \
    running RemoteHost

slots_in() {
    grep -o 'slot[0-9]*@' "$POOL/main/log/$1" | sort -u
}
expect slot1@ slots_in MatchLog
expect slot2@ slots_in MatchLog.second
expect slot3@ slots_in MatchLog.third

accounts() {
    published alice@pool.example 'splitUserName(NegotiatorName)[0]' WeightedResourcesUsed \
        PriorityFactor | sort
}
condor_userprio -name third@main.pool.example -setfactor alice@pool.example 33 >/dev/null
await 'first 1.0 1000.0 second 1.0 1000.0 third 1.0 33.0' accounts
expect 'alice=3' running Owner

#!/usr/bin/env bash
# 200 kill -9 at random moments lose no acknowledged change, and leave a log that stock loads.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

KILLS=200
RANDOM=1

# The small limit makes compaction frequent, and the master restarts the daemon after a second.
start_pool <<END
$(static_slots 2)
$(acknowledging)
MAX_ACCOUNTANT_DATABASE_SIZE = 1000
MASTER_BACKOFF_CONSTANT = 1
MASTER_BACKOFF_CEILING = 1
NEGOTIATOR_INTERVAL = 1
NEGOTIATOR_CYCLE_DELAY = 0
CONDOR_ADMIN =
PUBLISH_OBITUARIES = false
END
submit alice 1
await 'alice=1' running Owner
condor_userprio -setfactor first@pool.example 7 >/dev/null
echo 'first@pool.example 7' >/tmp/acknowledged

# Each change is to a user of its own, so no later one can hide its loss.
change_until_killed() {
    local factor=2
    while kill -0 "$process" 2>/dev/null &&
        condor_userprio -setfactor "user$1-$factor@pool.example" "$factor" &>/dev/null; do
        echo "user$1-$factor@pool.example $((factor++))" >>/tmp/acknowledged
    done
}

is_started() {
    process=$(negotiator_processes | head -n 1)
    [[ -n $process ]]
}

# One kill in five comes as the daemon starts, when it reads and compacts the log.
for ((round = 1; round <= KILLS; round++)); do
    PAUSE=0.02 within "$PATIENCE" is_started || fail "the master does not restart the daemon"
    if ((round % 5 == 0)); then
        sleep "$((RANDOM % 30))e-3"
    else
        PAUSE=0.3 within "$PATIENCE" has_factors /tmp/acknowledged ||
            fail "after $((round - 1)) kills it does not answer, or lacks: $(head -n 3 /tmp/missing)"
        change_until_killed "$round" &
        sleep "$((RANDOM % 1000))e-3"
    fi
    kill -KILL "$process"
    # In this order, since the next daemon may answer a change that is under way.
    cp /tmp/acknowledged /tmp/expected
    cp "$POOL/main/spool/Accountantnew.log" /tmp/log
    wait
    stock_loads /tmp/log /tmp/expected
done

within "$PATIENCE" has_factors /tmp/acknowledged || fail "it lacks: $(head -n 3 /tmp/missing)"
changes=$(wc -l </tmp/acknowledged)
((changes > KILLS / 4)) || fail "only $changes changes were acknowledged"
echo "note: $changes acknowledged changes outlived $KILLS kills"
submit bob 1
await 'alice=1 bob=1' running Owner

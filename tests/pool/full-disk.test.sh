#!/usr/bin/env bash
# On a full disk changes are refused, jobs still match, and the log stays one that stock loads.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

if is_stock; then
    echo "note: condor_negotiator exits when it cannot write its log"
    exit 77
fi

mkdir /tmp/disk
mount -t tmpfs -o size=256k,uid=condor tmpfs /tmp/disk
log=/tmp/disk/Accountantnew.log
start_pool <<END
$(static_slots 3)
$(acknowledging)
ACCOUNTANT_DATABASE_FILE = $log
MASTER_BACKOFF_CONSTANT = 1
END
condor_userprio -setfactor first@pool.example 7 >/dev/null
echo 'first@pool.example 7' >/tmp/acknowledged

# The log's last block has room for a few more.
cat /dev/zero >/tmp/disk/filler 2>/dev/null || true
for ((factor = 2; ; factor++)); do
    ((factor < 1000)) || fail "no change is refused"
    user=user$factor@pool.example
    condor_userprio -setfactor "$user" "$factor" &>/tmp/said || break
    echo "$user $factor" >>/tmp/acknowledged
done
expect_match 'No space left' cat /tmp/said
expect '' account "$user" Name
stock_loads "$log" /tmp/acknowledged

submit alice 1
await 'alice=1' running Owner
await 1.0 account alice@pool.example WeightedResourcesUsed
expect_match 'Accountantnew\.log.*No space left' cat "$POOL/main/log/NegotiatorLog"

kill -KILL "$(negotiator_processes)"
within "$PATIENCE" has_factors /tmp/acknowledged || fail "it does not restart on a full disk"
submit bob 1
await 'alice=1 bob=1' running Owner
await 1.0 account bob@pool.example WeightedResourcesUsed

rm /tmp/disk/filler
condor_userprio -setfactor last@pool.example 9 >/dev/null
printf '%s\n' 'last@pool.example 9' 'bob@pool.example 1000' >>/tmp/acknowledged
stock_loads "$log" /tmp/acknowledged

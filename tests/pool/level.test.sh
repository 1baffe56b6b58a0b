#!/usr/bin/env bash
# Over 10,000 cycles of a changing pool, the accountant's file and the daemon's memory stay level.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

if is_stock; then
    echo "note: condor_negotiator cannot run cycles without a pause"
    exit 77
fi

CYCLES=10000
LIMIT=100000
start_pool <<END
MAX_ACCOUNTANT_DATABASE_SIZE = $LIMIT
CLAIM_WORKLIFE = 0
HAGGLE_METRICS_FILE = \$(LOG)/metrics
END
process=$(negotiator_processes)
submit bob 5 'requirements = false'
reconfigure main NEGOTIATOR_{INTERVAL,MIN_INTERVAL,CYCLE_DELAY}' = 0'

# Twenty busy pilots, whose names never come back, take the place of the last twenty.
replace_pilots() {
    printf 'MyType = "Query"\nTargetType = "Machine"\nRequirements = IsPilot =?= true\n' |
        condor_advertise INVALIDATE_STARTD_ADS
    for pilot in {1..20}; do
        printf '%s\n' 'MyType = "Machine"' "Name = \"pilot$1-$pilot\"" 'IsPilot = true' \
            'MyAddress = "<127.0.0.1:9>"' 'StartdIpAddr = "<127.0.0.1:9>"' 'Requirements = false' \
            'State = "Claimed"' "RemoteUser = \"user$pilot@pool.example\"" "SlotWeight = $pilot" ''
    done | as_user condor condor_advertise -multiple UPDATE_STARTD_AD
} >/dev/null

# A line a second: cycles, bytes of the file, KiB of memory.
for ((round = 0, cycles = 0; cycles < CYCLES; round++)); do
    replace_pilots "$round"
    submit alice 1 'arguments = 1'
    sleep 1
    cycles=$(awk '/^haggle_cycles_total/ { print $NF }' "$POOL/main/log/metrics")
    [[ -n $cycles ]] || fail "the metrics have no count of cycles"
    echo "$cycles $(stat -c %s "$POOL/main/spool/Accountantnew.log")" \
        "$(awk '$1 == "RssAnon:" { print $2 }' "/proc/$process/status")" >>/tmp/samples
done
expect true account user20@pool.example 'WeightedResourcesUsed == 20 && AccumulatedUsage > 0'
expect true account alice@pool.example 'AccumulatedUsage > 0'

awk -v half=$((CYCLES / 2)) -v limit="$LIMIT" '
    $2 > file { file = $2 }
    $3 > memory[$1 > half] { memory[$1 > half] = $3 }
    END {
        printf "note: the file reached %d bytes; memory %d KiB in the first half, %d in the second\n",
            file, memory[0], memory[1]
        exit file > 1.5 * limit || memory[1] > 1.1 * memory[0]
    }' /tmp/samples || fail "they do not stay level; /tmp/samples has the course"

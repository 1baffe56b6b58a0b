#!/usr/bin/env bash
# The case in the folder $1 gives its recorded result with this negotiator in the pool.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

mkdir /tmp/case
cp "$1"/{pool.conf,job.sub} /tmp/case
printf '\nNEGOTIATOR = %s\n' "$POOL_NEGOTIATOR" >>/tmp/case/pool.conf
/haggle/tools/record-trace --logs /tmp/logs /tmp/case
expect_match "Started .*\"$POOL_NEGOTIATOR\"" cat /tmp/logs/run-1/MasterLog

# Which jobs start, in what slots and under which claims, exactly; start and end within 4 s.
awk -F '\t' '
    NR == FNR { recorded[FNR] = $0; rows = FNR; next }
    {
        split(recorded[FNR], was)
        for (i = 1; i <= 8; i++) {
            if (i <= 6 ? $i != was[i] : ($i - was[i]) ^ 2 > 16) {
                print "recorded " recorded[FNR] "\nnow      " $0
                differs = 1
                break
            }
        }
    }
    END { exit differs || FNR != rows }' "$1/observed.tsv" /tmp/case/observed.tsv ||
    fail "the run differs from $1/observed.tsv"

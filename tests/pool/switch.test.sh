#!/usr/bin/env bash
# From condor_negotiator to ours and back, every priority, factor and usage is kept.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

start_pool <<END
$(static_slots 2)
NEGOTIATOR = $STOCK_NEGOTIATOR
GROUP_NAMES = physics
GROUP_QUOTA_physics = 2
PRIORITY_HALFLIFE = 5
END

accounts() {
    condor_userprio -negotiator -allusers -modular -af:r Name Priority PriorityFactor Ceiling Floor \
        AccumulatedUsage WeightedAccumulatedUsage BeginUsageTime LastUsageTime | sort
}

# Priorities move while the job runs, and then stand still, so that they can be compared.
use_pool() {
    reconfigure main 'PRIORITY_HALFLIFE = 5'
    submit "$1" 2 'accounting_group = physics'
    await true account "physics.$1@pool.example" 'Priority > 600'
    reconfigure main 'PRIORITY_HALFLIFE = 1e15'
    condor_rm -all >/dev/null
    await 0.0 account "physics.$1@pool.example" WeightedResourcesUsed
    condor_userprio -setfactor "$1@pool.example" 12.5 >/dev/null
    condor_userprio -setceiling "$1@pool.example" 3 >/dev/null
    condor_userprio -setfloor "$1@pool.example" 2 >/dev/null
    await '12.5 3 2' account "$1@pool.example" PriorityFactor Ceiling Floor
}

use_pool alice
accounts >/tmp/before
switch_to "$POOL_NEGOTIATOR"
accounts | diff /tmp/before -

use_pool bob
accounts >/tmp/before
expect 6 grep -c . /tmp/before
switch_to "$STOCK_NEGOTIATOR"
accounts | diff /tmp/before -

#!/usr/bin/env bash
# Quotas, surplus, ceilings and concurrency limits bound what runs.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

start_pool <<END
$(static_slots 9)
GROUP_NAMES = physics, biology
GROUP_QUOTA_physics = 2
GROUP_QUOTA_biology = 3
GROUP_ACCEPT_SURPLUS = false
MATLAB_LIMIT = 1
END

condor_userprio -setceiling biology.bob@pool.example 1 >/dev/null
await 1 account biology.bob@pool.example Ceiling
submit alice 6 'accounting_group = physics'
submit bob 4 'accounting_group = biology'
submit carol 2 'concurrency_limits = matlab'
await 'alice=2 bob=1 carol=1' running Owner
await_cycle
expect 'alice=2 bob=1 carol=1' running Owner
expect '2.0 2.0 2.0 no' account physics ConfigQuota EffectiveQuota WeightedResourcesUsed SurplusPolicy
await '2.0 6.0' published physics EffectiveQuota Requested
expect_match '^physics +2\.00 +2\.00 +no +2\.00' condor_userprio -quotas
expect_match '^ConcurrencyLimit_matlab = 1\.0' condor_userprio -negotiator -grouprollup -legacy -long

condor_userprio -setceiling biology.bob@pool.example -1 >/dev/null
await 'alice=2 bob=3 carol=1' running Owner

# Carol's idle job is demand too, and would keep its part of the surplus.
condor_rm -constraint 'Owner == "carol" && JobStatus == 1' >/dev/null
reconfigure main 'GROUP_ACCEPT_SURPLUS_physics = true'
await 'alice=5 bob=3 carol=1' running Owner

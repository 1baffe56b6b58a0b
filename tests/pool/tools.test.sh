#!/usr/bin/env bash
# HTCondor's tools query, change, reconfigure and stop the negotiator.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

start_pool <<END
$(static_slots 2)
PRIORITY_HALFLIFE = 1e15
GROUP_NAMES = physics, physics.cms
GROUP_QUOTA_physics = 1
GROUP_QUOTA_physics.cms = 1
NEGOTIATOR_UPDATE_INTERVAL = 2
END
expect 1 count_negotiators

alice=physics.cms.alice@pool.example
submit alice 1 'accounting_group = physics.cms'
submit bob 1 'requirements = Memory > 1000000'
await 'alice=1' running Owner

await true condor_status -negotiator -af 'LastNegotiationCycleTotalSlots0 == 2'
expect_match 'main\.pool\.example' condor_status -negotiator
await 'no match found' condor_q -allusers 2.0 -af LastRejMatchReason
expect_match 'Reason for last match failure: no match found' condor_q -better-analyze 2.0
expect_match 'succeeded' condor_ping -type negotiator ADMINISTRATOR

await 1.0 published "$alice" WeightedResourcesUsed
# The tool hides a user until a later cycle has charged it for some time.
await true published "$alice" 'LastUsageTime > 0'
expect_match "alice@pool\.example +500\.00 +1000\.00 +1 " condor_userprio
expect_match "alice@pool\.example +500\.00 +0\.50 +1000\.00 +1 " condor_userprio -negotiator -all
expect_match '^physics +.* 1 ' condor_userprio -negotiator -allusers -grouprollup -usage
expect_match 'slot[12]@main\.pool\.example' condor_userprio -getreslist "$alice"

dan=dan@pool.example
for change in 'factor 20' 'prio 3.5' 'accum 7200' 'begin 1700000000' 'last 1700000900' \
    'ceiling 9' 'floor 4'; do
    condor_userprio "-set${change% *}" "$dan" "${change#* }" >/dev/null
done
await '20.0 70.0 7200.0 1700000000 1700000900 9 4' account "$dan" PriorityFactor Priority \
    WeightedAccumulatedUsage BeginUsageTime LastUsageTime Ceiling Floor

as_user bob condor_userprio -setfactor "$dan" 1 &>/dev/null || true
as_user bob condor_userprio -setprio "$dan" 1 &>/dev/null || true
expect '20.0 70.0' account "$dan" PriorityFactor Priority

if has_leases; then
    condor_userprio -setceiling "$dan" 2 -duration 1000 >/dev/null
    condor_userprio -setfloor "$dan" 1 -duration 1000 >/dev/null
    expect '2 1' account "$dan" Ceiling Floor
    expect_match 'already in effect' condor_userprio -setceiling "$dan" 3 -duration 1000
    condor_userprio -cancelceilinglease "$dan" >/dev/null
    condor_userprio -cancelfloorlease "$dan" >/dev/null
    expect_match 'no floor lease' condor_userprio -cancelfloorlease "$dan"
    condor_userprio -setfactor "$dan" 5 -duration 2 >/dev/null
    await '9 4 20.0 5.0' account "$dan" Ceiling Floor PriorityFactor 'PriorityFactorPreLeaseValue / 4'
fi

condor_userprio -resetusage "$dan" >/dev/null
await 0.0 account "$dan" WeightedAccumulatedUsage
condor_userprio -setaccum "$dan" 5 >/dev/null
await 5.0 account "$dan" WeightedAccumulatedUsage
condor_userprio -resetall >/dev/null
await 0.0 account "$dan" WeightedAccumulatedUsage
condor_userprio -delete "$dan" >/dev/null
await '' account "$dan" Name

before=$(negotiator_processes)
reconfigure main 'DEFAULT_PRIO_FACTOR = 42'
await 42 condor_config_val -negotiator DEFAULT_PRIO_FACTOR
condor_userprio -setprio eve@pool.example 1 >/dev/null
await 42.0 account eve@pool.example Priority
expect "$before" negotiator_processes

for manner in -graceful -fast; do
    condor_off "$manner" -daemon negotiator >/dev/null
    await 0 count_negotiators
    [[ $manner == -fast ]] || await '' condor_status -negotiator -af Name
    condor_on -daemon negotiator >/dev/null
    await 42.0 account eve@pool.example Priority
done
expect 2 grep -c 'NEGOTIATOR .* exited with status 0' "$POOL/main/log/MasterLog"

#!/usr/bin/env bash
# Two users' jobs run on static and partitionable slots, with and without a consumption policy.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

start_pool <<'END'
NUM_CPUS = 10
NUM_SLOTS_TYPE_1 = 2
SLOT_TYPE_1 = cpus=1, memory=1024, disk=10%, swap=10%
SLOT_TYPE_1_PARTITIONABLE = false
NUM_SLOTS_TYPE_2 = 1
SLOT_TYPE_2 = cpus=4, memory=4096, disk=30%, swap=30%
SLOT_TYPE_2_PARTITIONABLE = true
NUM_SLOTS_TYPE_3 = 1
SLOT_TYPE_3 = cpus=4, memory=4096, disk=30%, swap=30%
SLOT_TYPE_3_PARTITIONABLE = true
SLOT_TYPE_3_CONSUMPTION_POLICY = true
END

# Slots 1 and 2 are static, 3 is partitionable, and 4 has the policy.
for user in alice bob; do
    submit "$user" 1 'requirements = SlotID <= 2' '+Kind = "static"'
    submit "$user" 1 'requirements = SlotID == 3' '+Kind = "partitionable"' 'request_cpus = 2'
    submit "$user" 2 'requirements = SlotID == 4' '+Kind = "policy"'
done
await 'partitionable=2 policy=4 static=2' running Kind
expect 'alice=4 bob=4' running Owner
await 5.0 account alice@pool.example WeightedResourcesUsed
await 5.0 published bob@pool.example WeightedResourcesUsed

# Only the negotiator carves a slot with a policy, so each of its jobs had a match.
expect 4 grep -c 'Matched .* slot4@' "$POOL/main/log/MatchLog"

# A job runs to its end, and the slots are given back.
condor_rm -all >/dev/null
submit carol 1 'arguments = 0' 'request_cpus = 3'
await '4 0' condor_history carol -af JobStatus ExitCode
await 0.0 account alice@pool.example WeightedResourcesUsed
expect true account alice@pool.example 'WeightedAccumulatedUsage > 0 && Priority > 500'

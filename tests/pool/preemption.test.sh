#!/usr/bin/env bash
# A better priority preempts where the policy allows it, and a slot's rank does anywhere.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

start_pool <<END
$(static_slots 2)
NEGOTIATOR_CONSIDER_PREEMPTION = true
PREEMPTION_REQUIREMENTS = SlotID == 1 && RemoteUserPrio > 1.2 * SubmitterUserPrio
RANK = TARGET.Owner =?= "carol" && SlotID == 2
END

condor_userprio -setfactor alice@pool.example 100000 >/dev/null
condor_userprio -setfactor bob@pool.example 10 >/dev/null
condor_userprio -setfactor carol@pool.example 1000000 >/dev/null
submit alice 2
await 'alice@pool.example alice@pool.example' condor_status -af RemoteUser

submit bob 2
await 'bob@pool.example alice@pool.example' condor_status -af RemoteUser
await_cycle
expect 'alice=1 bob=1' running Owner

submit carol 1
await 'bob@pool.example carol@pool.example' condor_status -af RemoteUser
await 'bob=1 carol=1' running Owner
await 0.0 account alice@pool.example WeightedResourcesUsed

#!/usr/bin/env bash
# The collector, the schedd and the negotiator are under three masters, and trust only tokens.
# shellcheck source=tests/pool/support.sh
source /haggle/tests/pool/support.sh

only_tokens() {
    cat <<END
SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS
SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS
SEC_READ_AUTHENTICATION = REQUIRED
TOOL.SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS, FS
SUBMIT.SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS, FS
SCHEDD.SEC_WRITE_AUTHENTICATION_METHODS = IDTOKENS, FS
END
}

only_tokens | add_host central COLLECTOR
only_tokens | add_host matchmaker NEGOTIATOR
{ only_tokens && static_slots 2; } | add_host access SCHEDD STARTD

(umask 077 && head -c 64 /dev/urandom | base64 >/tmp/key)
for host in central matchmaker access; do
    use_host "$host"
    cp -p /tmp/key "$POOL/$host/passwords.d/POOL"
    (umask 077 && condor_token_create -identity condor@pool.example >"$POOL/$host/tokens.d/daemon")
    start_host "$host"
done
await_ads startd schedd negotiator

submit alice 1
await 'alice=1' running Owner
await 1.0 published alice@pool.example WeightedResourcesUsed
expect_match '^ *READ +(ID)?TOKENS? ' condor_ping -table -type negotiator READ
condor_userprio -setfactor alice@pool.example 7 >/dev/null
expect 7.0 account alice@pool.example PriorityFactor

# Without the schedd's ready-made session, the negotiator shows it the token too.
reconfigure access 'SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false'
reconfigure matchmaker 'SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false'
await_cycle
submit bob 1
await 'alice=1 bob=1' running Owner

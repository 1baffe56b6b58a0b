# shellcheck shell=bash
# Hosts of a pool inside tools/test-pool. A host is a condor_master with a folder in /tmp/pool.
# Tools talk to the host that was last given to use_host.

POOL=/tmp/pool
STOCK_NEGOTIATOR=/usr/sbin/condor_negotiator
export POOL POOL_NEGOTIATOR=${POOL_NEGOTIATOR:-$STOCK_NEGOTIATOR}

use_host() {
    export CONDOR_CONFIG=$POOL/$1/config
}

# add_host NAME DAEMON... <MORE-CONFIGURATION
add_host() {
    local name=$1 home=$POOL/$1
    shift
    mkdir -p "$home"/{log,spool,execute,run,lock}
    chown condor: "$home"/*
    mkdir -m 700 "$home"/{passwords.d,tokens.d}
    cat >"$home/config" <<END
RELEASE_DIR = /usr
LIBEXEC = /usr/libexec/condor
LOCAL_DIR = $home
ETC = $home
RUN = $home/run
LOCK = $home/lock
SEC_PASSWORD_DIRECTORY = $home/passwords.d
SEC_TOKEN_SYSTEM_DIRECTORY = $home/tokens.d
DAEMON_LIST = MASTER $*
NEGOTIATOR = $POOL_NEGOTIATOR

CONDOR_HOST = 127.0.0.1
NETWORK_INTERFACE = 127.0.0.1
NETWORK_HOSTNAME = $name.pool.example
UID_DOMAIN = pool.example
FILESYSTEM_DOMAIN = pool.example
TRUST_DOMAIN = pool.example
TRUST_UID_DOMAIN = true
if version >= 23.10.0
    use security:recommended
else
    use security:recommended_v9_0
endif

NUM_CPUS = 8
MEMORY = 32768
NEGOTIATOR_INTERVAL = 2
NEGOTIATOR_CYCLE_DELAY = 1
NEGOTIATOR_MIN_INTERVAL = 1
SCHEDD_INTERVAL = 3
SCHEDD_MIN_INTERVAL = 1
UPDATE_INTERVAL = 3
RUNBENCHMARKS = false
STARTD_DETECT_GPUS =
FILETRANSFER_PLUGINS =
BASE_CGROUP =
ENABLE_KERNEL_TUNING = false
END
    [[ " $* " == *" COLLECTOR "* ]] || echo "SHARED_PORT_PORT = 0" >>"$home/config"
    cat >>"$home/config"
}

start_host() {
    CONDOR_CONFIG=$POOL/$1/config condor_master -pidfile "$POOL/$1/run/master.pid" </dev/null
}

# within SECONDS COMMAND...: tries the command, each $PAUSE seconds, until it succeeds.
within() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep "${PAUSE:-1}"
    done
}

# is_advertised KIND...: whether the collector has an ad of each kind, such as `schedd`.
is_advertised() {
    local kind
    for kind; do
        [[ -n $(condor_status "-$kind" -af Name 2>/dev/null) ]] || return
    done
}

# start_pool <MORE-CONFIGURATION: one host, `main`, with every daemon.
start_pool() {
    add_host main COLLECTOR NEGOTIATOR SCHEDD STARTD
    use_host main
    start_host main
    within 90 is_advertised startd schedd negotiator || {
        echo "the pool did not come up; its logs are in $POOL/main/log" >&2
        return 1
    }
}

# as_user USER COMMAND...
as_user() {
    setpriv --reuid "$1" --regid "$1" --clear-groups "${@:2}"
}
export -f as_user

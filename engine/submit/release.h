/* The release of HTCondor that simulated daemons say they are, as two attributes. */
#pragma once

#define CONDOR_VERSION "\"$CondorVersion: 25.14.1 2026-10-16 PackageID: 25.14.1-1 $\""
#define CONDOR_PLATFORM "\"$CondorPlatform: X86_64-AlmaLinux_9.0 $\""

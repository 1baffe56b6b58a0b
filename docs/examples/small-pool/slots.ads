# The slots, as `condor_status -long` prints them, cut down to what this example reads.
# A partitionable slot, which the negotiator hands out whole, and two slots cut from it.
MyType = "Machine"
Name = "slot1@node1.example.org"
MyAddress = "<192.0.2.1:9618>"
StartdIpAddr = "<192.0.2.1:9618>"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 32768
SlotWeight = Cpus
Rank = 0
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot1_1@node1.example.org"
MyAddress = "<192.0.2.1:9618>"
StartdIpAddr = "<192.0.2.1:9618>"
DynamicSlot = true
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
RemoteUser = "carol@example.org"
RemoteOwner = "carol@example.org"
CurrentRank = 0.0
TotalJobRunTime = 7200
SlotWeight = Cpus
Rank = 0
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot1_2@node1.example.org"
MyAddress = "<192.0.2.1:9618>"
StartdIpAddr = "<192.0.2.1:9618>"
DynamicSlot = true
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
RemoteUser = "carol@example.org"
RemoteOwner = "carol@example.org"
CurrentRank = 0.0
TotalJobRunTime = 600
SlotWeight = Cpus
Rank = 0
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

# With a consumption policy the negotiator carves the slot itself, once for each job.
MyType = "Machine"
Name = "slot1@node2.example.org"
MyAddress = "<192.0.2.2:9618>"
StartdIpAddr = "<192.0.2.2:9618>"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
Cpus = 6
Memory = 24576
HasDocker = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = TARGET.RequestMemory
SlotWeight = Cpus
Rank = 0
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

# A host that is kept for jobs that need a GPU.
MyType = "Machine"
Name = "slot1@gpu1.example.org"
MyAddress = "<192.0.2.3:9618>"
StartdIpAddr = "<192.0.2.3:9618>"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 49152
GPUs = 1
SlotWeight = Cpus
Rank = 0
Start = TARGET.RequestGPUs > 0
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot1_1@gpu1.example.org"
MyAddress = "<192.0.2.3:9618>"
StartdIpAddr = "<192.0.2.3:9618>"
DynamicSlot = true
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 16384
GPUs = 1
RemoteUser = "bob@example.org"
RemoteOwner = "bob@example.org"
CurrentRank = 0.0
TotalJobRunTime = 1800
SlotWeight = Cpus
Rank = 0
Start = TARGET.RequestGPUs > 0
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

# Static slots. The physicists bought this host, so its Rank lets them preempt anyone else.
MyType = "Machine"
Name = "slot1@physics1.example.org"
MyAddress = "<192.0.2.4:9618>"
StartdIpAddr = "<192.0.2.4:9618>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 4096
HasDetectorData = true
RemoteUser = "carol@example.org"
RemoteOwner = "carol@example.org"
CurrentRank = 0.0
TotalJobRunTime = 3600
SlotWeight = Cpus
Rank = TARGET.Department =?= "physics"
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot2@physics1.example.org"
MyAddress = "<192.0.2.4:9618>"
StartdIpAddr = "<192.0.2.4:9618>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 4096
HasDetectorData = true
SlotWeight = Cpus
Rank = TARGET.Department =?= "physics"
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

# The only slot with much memory is taken.
MyType = "Machine"
Name = "slot1@bigmem1.example.org"
MyAddress = "<192.0.2.5:9618>"
StartdIpAddr = "<192.0.2.5:9618>"
State = "Claimed"
Activity = "Busy"
Cpus = 8
Memory = 524288
RemoteUser = "bob@example.org"
RemoteOwner = "bob@example.org"
CurrentRank = 0.0
TotalJobRunTime = 86400
SlotWeight = Cpus
Rank = 0
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

# Desktops, which run jobs only when nobody has typed for 15 minutes.
MyType = "Machine"
Name = "slot1@desk1.example.org"
MyAddress = "<192.0.2.6:9618>"
StartdIpAddr = "<192.0.2.6:9618>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
KeyboardIdle = 5400
SlotWeight = Cpus
Rank = 0
Start = KeyboardIdle > 15 * 60
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot1@desk2.example.org"
MyAddress = "<192.0.2.7:9618>"
StartdIpAddr = "<192.0.2.7:9618>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 3072
KeyboardIdle = 2700
SlotWeight = Cpus
Rank = 0
Start = KeyboardIdle > 15 * 60
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

MyType = "Machine"
Name = "slot1@desk3.example.org"
MyAddress = "<192.0.2.8:9618>"
StartdIpAddr = "<192.0.2.8:9618>"
State = "Owner"
Activity = "Idle"
Cpus = 1
Memory = 4000
KeyboardIdle = 12
SlotWeight = Cpus
Rank = 0
Start = KeyboardIdle > 15 * 60
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory

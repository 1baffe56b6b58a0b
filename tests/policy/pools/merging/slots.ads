MyType = "Machine"
Name = "slot1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 0
Speed = 1
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 512
PartitionableSlot = true
Rank = (TARGET.Project =?= "p") * 1.0
NumDynamicSlots = 3
MachineResources = "Cpus Memory Swap"
ChildName = { "slot1_1@a","slot1_2@a","slot1_3@a" }
ChildCpus = { 1,1,2 }
ChildMemory = { 1024,1024,2048 }
ChildCurrentRank = { 0.0,0.0,0.0 }
ChildRetirementTimeRemaining = { 0,0,0 }

MyType = "Machine"
Name = "slot1_1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 2
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = (TARGET.Project =?= "p") * 1.0
CurrentRank = 0.0
Memory = 1024
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 3
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "cat@x"
Activity = "Busy"
Rank = (TARGET.Project =?= "p") * 1.0
CurrentRank = 0.0
Memory = 1024
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 4
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = (TARGET.Project =?= "p") * 1.0
CurrentRank = 0.0
Memory = 2048
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 0
Speed = 5
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 512
PartitionableSlot = true
Rank = 0
NumDynamicSlots = 3
MachineResources = "Cpus Memory Swap"
ChildName = { "slot1_1@b","slot1_2@b","slot1_3@b" }
ChildCpus = { 2,2,2 }
ChildMemory = { 2048,2048,2048 }
ChildCurrentRank = { 0.0,0.0,0.0 }
ChildRetirementTimeRemaining = { 60,0,0 }

MyType = "Machine"
Name = "slot1_1@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 6
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 2048
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 60

MyType = "Machine"
Name = "slot1_2@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 7
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 2048
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 8
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "ann@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 2048
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 0
Speed = 9
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 512
PartitionableSlot = true
Rank = 0
NumDynamicSlots = 3
MachineResources = "Cpus Memory Swap"
ChildName = { "slot1_1@c","slot1_2@c","slot1_3@c" }
ChildCpus = { 1,1,2 }
ChildMemory = { 1024,1024,2048 }
ChildCurrentRank = { 0.0,0.0,0.0 }
ChildRetirementTimeRemaining = { 0,0,0 }

MyType = "Machine"
Name = "slot1_1@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 10
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 1024
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 11
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 1024
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 12
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "cat@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
Memory = 2048
DynamicSlot = true
PslotRollupInformation = true
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@d"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 8
Speed = 13
Requirements = false
Memory = 1024
PartitionableSlot = true

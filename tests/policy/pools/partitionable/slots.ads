MyType = "Machine"
Name = "slot1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 1
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true

MyType = "Machine"
Name = "slot1@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 2
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true

MyType = "Machine"
Name = "slot1@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 3
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true

MyType = "Machine"
Name = "slot1_1@c"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 2
Speed = 4
Requirements = true
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0
DynamicSlot = true

MyType = "Machine"
Name = "slot1@for-t"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 4
Speed = 5
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true
RemoteScheddName = "t"

MyType = "Machine"
Name = "slot1@working"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 4
Speed = 6
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true
RemoteScheddName = "t"
WorkingCM = "cm"

MyType = "Machine"
Name = "slot1@unwilling"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 4
Speed = 7
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true
RemoteScheddName = "t"
WantMatching = false

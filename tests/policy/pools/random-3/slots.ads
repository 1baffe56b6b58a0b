MyType = "Machine"
Name = "slot1@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 3
Memory = 16384
Serial = 131
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 74
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 499
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 937
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_4@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 485
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_5@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 4096
Serial = 98
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_6@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 307
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 0
Serial = 138
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 159
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 330
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 216
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 360
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 6
Memory = 16384
Serial = 214
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 245
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 173
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 508
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 464
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 947
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
Serial = 728
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 8192
Serial = 323
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 84
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 748
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
Serial = 644
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 576
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
Serial = 249
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
Serial = 274
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 623
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0
PreemptingUser = "u2@x"
PreemptingRank = 0.0

MyType = "Machine"
Name = "slot1_3@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 882
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 847
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 792
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 676
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 7168
Serial = 35
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 306
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 582
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 902
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 203
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 2048
Serial = 437
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 326
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 8192
Serial = 17
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 641
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
Serial = 386
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 75
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 309
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 783
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
Serial = 461
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 4096
Serial = 100
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 177
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 543
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_4@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 598
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 6144
Serial = 33
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 389
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 951
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 206
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 885
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
Serial = 988
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 809
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 688
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 238
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u5@x"
RetirementTimeRemaining = 0
PreemptingUser = "u4@x"
PreemptingRank = 1.0

MyType = "Machine"
Name = "slot2@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 366
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
Serial = 61
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h15"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 400
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
Serial = 540
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
Serial = 64
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 5
Memory = 20480
Serial = 261
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 500
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 981
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 4096
Serial = 726
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0
PreemptingUser = "u7@x"
PreemptingRank = 2.0

MyType = "Machine"
Name = "slot1_4@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 372
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 699
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 790
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
Serial = 384
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 188
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 647
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 4096
Serial = 308
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0
PreemptingUser = "u1@x"
PreemptingRank = 0.0

MyType = "Machine"
Name = "slot1_4@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 717
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
Serial = 996
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 635
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 3
Memory = 3072
Serial = 747
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 581
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 2048
Serial = 41
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 601
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 757
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
Serial = 972
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 842
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 3
Memory = 3072
Serial = 706
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
Serial = 703
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
Serial = 497
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
Serial = 560
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 152
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 2048
Serial = 266
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 0
Serial = 227
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 570
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 506
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 4096
Serial = 533
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 610
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 3072
Serial = 940
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 71
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 5
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 8192
Serial = 919
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 201
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 290
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 512
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h27"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 0
Serial = 588
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h27"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 8192
Serial = 551
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
Serial = 204
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 950
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 364
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 514
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 639
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_5@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
Serial = 931
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 8192
Serial = 929
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 352
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 2048
Serial = 856
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot4@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 1024
Serial = 103
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 9
Memory = 21504
Serial = 643
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 8
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 2048
Serial = 845
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 365
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 393
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
Serial = 840
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 122
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 1024
Serial = 132
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 652
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 285
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 14336
Serial = 151
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 145
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 633
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 631
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 414
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_5@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 106
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 218
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 2048
Serial = 994
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 678
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 977
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 0
PreemptingUser = "u0@x"
PreemptingRank = 1.0

MyType = "Machine"
Name = "slot1_3@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 524
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 24
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 362
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u5@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
Serial = 654
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
Serial = 293
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 1024
Serial = 475
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 796
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 782
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 991
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 781
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 165
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 16384
Serial = 6
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Suspended"
Cpus = 1
Memory = 1024
Serial = 711
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u7@x"
RetirementTimeRemaining = 0
PreemptingUser = "u6@x"
PreemptingRank = 0.0

MyType = "Machine"
Name = "slot2@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 1024
Serial = 487
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
Serial = 780
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 5120
Serial = 686
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 176
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 149
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 571
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
Serial = 953
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
Serial = 859
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u8@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 2048
Serial = 445
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
Serial = 213
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 632
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
Serial = 921
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
Serial = 259
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 14
Memory = 28672
SlotWeight = Cpus
Serial = 216
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h0" }
ChildCpus = { 2 }
ChildMemory = { 4096 }
ChildState = { "Preempting" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 50 }
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Suspended"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 372
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u5@x"
AccountingGroup = "a.u5@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 6
Memory = 12288
SlotWeight = Cpus
Serial = 72
Site = "s1"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h1" }
ChildCpus = { 2 }
ChildMemory = { 4096 }
ChildState = { "Claimed" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 50 }
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 639
Site = "s1"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 130
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 722
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
AccountingGroup = "c.u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 870
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 802
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 40
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 205
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 159
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "c.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 492
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 923
Site = "s0"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 458
Site = "s0"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 545
Site = "s0"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 3
Memory = 10240
SlotWeight = Cpus
Serial = 350
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 2
ChildName = { "slot1_1@h7","slot1_2@h7" }
ChildCpus = { 4,1 }
ChildMemory = { 4096,2048 }
ChildState = { "Claimed","Claimed" }
ChildCurrentRank = { 0.0,1.0 }
ChildRetirementTimeRemaining = { 0,0 }

MyType = "Machine"
Name = "slot1_1@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 515
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0
PreemptingUser = "u4@x"
PreemptingRank = 0.0

MyType = "Machine"
Name = "slot1_2@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 68
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u3@x"
AccountingGroup = "a.q.u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 78
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "c.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 551
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 473
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 16
Memory = 32768
SlotWeight = Cpus
Serial = 511
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }

MyType = "Machine"
Name = "slot1@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 32
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }

MyType = "Machine"
Name = "slot1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 10240
SlotWeight = Cpus
Serial = 813
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 2
ChildName = { "slot1_1@h11","slot1_2@h11" }
ChildCpus = { 2,2 }
ChildMemory = { 2048,4096 }
ChildState = { "Claimed","Claimed" }
ChildCurrentRank = { 0.0,1.0 }
ChildRetirementTimeRemaining = { 0,50 }

MyType = "Machine"
Name = "slot1_1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 126
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 587
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u3@x"
AccountingGroup = "a.q.u3@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 243
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 16
Memory = 32768
SlotWeight = Cpus
Serial = 759
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 631
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "c.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 653
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 738
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot4@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 863
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h15"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 110
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 16384
SlotWeight = Cpus
Serial = 595
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }

MyType = "Machine"
Name = "slot1@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 76
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
AccountingGroup = "c.u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 71
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
AccountingGroup = "a.q.u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
SlotWeight = Cpus
Serial = 144
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 2
ChildName = { "slot1_1@h18","slot1_2@h18" }
ChildCpus = { 1,3 }
ChildMemory = { 2048,3072 }
ChildState = { "Claimed","Claimed" }
ChildCurrentRank = { 1.0,1.0 }
ChildRetirementTimeRemaining = { 0,0 }
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 398
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u5@x"
AccountingGroup = "a.u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 3
Memory = 3072
SlotWeight = Cpus
Serial = 988
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 1.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 662
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 209
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 618
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
SlotWeight = Cpus
Serial = 648
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h21" }
ChildCpus = { 4 }
ChildMemory = { 4096 }
ChildState = { "Claimed" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 50 }
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 187
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u3@x"
AccountingGroup = "a.q.u3@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 6
Memory = 14336
SlotWeight = Cpus
Serial = 546
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 4
ChildName = { "slot1_1@h22","slot1_2@h22","slot1_3@h22","slot1_4@h22" }
ChildCpus = { 1,1,4,4 }
ChildMemory = { 1024,1024,8192,8192 }
ChildState = { "Claimed","Claimed","Claimed","Claimed" }
ChildCurrentRank = { 0.0,0.0,0.0,0.0 }
ChildRetirementTimeRemaining = { 0,0,50,0 }

MyType = "Machine"
Name = "slot1_1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 217
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u5@x"
AccountingGroup = "a.u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 916
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 298
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u2@x"
AccountingGroup = "c.u2@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_4@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 894
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u5@x"
AccountingGroup = "a.u5@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
SlotWeight = Cpus
Serial = 277
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 3
ChildName = { "slot1_1@h23","slot1_2@h23","slot1_3@h23" }
ChildCpus = { 2,1,1 }
ChildMemory = { 2048,2048,1024 }
ChildState = { "Claimed","Preempting","Claimed" }
ChildCurrentRank = { 0.0,0.0,0.0 }
ChildRetirementTimeRemaining = { 0,0,50 }
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 838
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 649
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 735
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 0
SlotWeight = Cpus
Serial = 122
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h24" }
ChildCpus = { 4 }
ChildMemory = { 8192 }
ChildState = { "Claimed" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 0 }
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 590
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u2@x"
AccountingGroup = "c.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 763
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 58
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 384
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h27"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 487
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h27"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 158
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
SlotWeight = Cpus
Serial = 932
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h28" }
ChildCpus = { 4 }
ChildMemory = { 4096 }
ChildState = { "Claimed" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 0 }

MyType = "Machine"
Name = "slot1_1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 302
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u7@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 16384
SlotWeight = Cpus
Serial = 90
Site = "s2"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 0
ChildName = {  }
ChildCpus = {  }
ChildMemory = {  }
ChildState = {  }
ChildCurrentRank = {  }
ChildRetirementTimeRemaining = {  }

MyType = "Machine"
Name = "slot1@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 517
Site = "s0"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 914
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 896
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 416
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 945
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 696
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 322
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 283
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 327
Site = "s1"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 291
Site = "s1"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 833
Site = "s1"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 139
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 1
ChildName = { "slot1_1@h35" }
ChildCpus = { 2 }
ChildMemory = { 4096 }
ChildState = { "Claimed" }
ChildCurrentRank = { 0.0 }
ChildRetirementTimeRemaining = { 0 }
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 164
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u3@x"
AccountingGroup = "a.q.u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 851
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u5@x"
AccountingGroup = "a.u5@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 743
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u6@x"
AccountingGroup = "a.u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 450
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u6@x"
AccountingGroup = "a.u6@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 80
Site = "s1"
Rank = (TARGET.Project =?= "p2") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 739
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 11
Memory = 23552
SlotWeight = Cpus
Serial = 366
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
NumDynamicSlots = 2
ChildName = { "slot1_1@h39","slot1_2@h39" }
ChildCpus = { 4,1 }
ChildMemory = { 8192,1024 }
ChildState = { "Claimed","Claimed" }
ChildCurrentRank = { 0.0,0.0 }
ChildRetirementTimeRemaining = { 0,0 }

MyType = "Machine"
Name = "slot1_1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 573
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 926
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
PslotRollupInformation = true
RemoteUser = "u1@x"
AccountingGroup = "c.u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 957
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 511
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h0"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 301
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 881
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h1"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 169
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h2"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 16
Memory = 32768
SlotWeight = Cpus
Serial = 418
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
SlotWeight = Cpus
Serial = 658
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 587
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h3"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Suspended"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 604
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "db.a:2"

MyType = "Machine"
Name = "slot1@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 883
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 582
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot3@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 929
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot4@h4"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 312
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 570
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 373
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot3@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 989
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot4@h5"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 300
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 858
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h6"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 640
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 3072
SlotWeight = Cpus
Serial = 1
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 878
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 210
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 791
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 789
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 439
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_6@h7"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 32
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 34
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 429
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h8"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 177
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 9
Memory = 23552
SlotWeight = Cpus
Serial = 370
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 389
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 208
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "lic"

MyType = "Machine"
Name = "slot1_3@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 363
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h9"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 149
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h10"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 425
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 7168
SlotWeight = Cpus
Serial = 850
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 506
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 115
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h11"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 599
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 263
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 565
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0
PreemptingUser = "u4@x"
PreemptingRank = 1.0

MyType = "Machine"
Name = "slot3@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 673
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot4@h12"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 143
Site = "s0"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 436
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 524
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 522
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot4@h13"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 332
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 718
Site = "s2"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 451
Site = "s2"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h14"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 893
Site = "s2"
Rank = (TARGET.Project =?= "p0") * 1.0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h15"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 152
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h15"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 838
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 5120
SlotWeight = Cpus
Serial = 607
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 945
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 422
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 865
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 862
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_5@h16"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 359
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 8192
SlotWeight = Cpus
Serial = 769
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 55
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h17"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 466
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 834
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 888
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h18"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 476
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 3
Memory = 8192
SlotWeight = Cpus
Serial = 705
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 880
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 717
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 797
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h19"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 257
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 589
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 157
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 135
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot4@h20"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 456
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 71
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 154
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "db.a:2"

MyType = "Machine"
Name = "slot3@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 916
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot4@h21"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 481
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
SlotWeight = Cpus
Serial = 493
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 5
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 136
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h22"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 63
Site = "s1"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0
PreemptingUser = "u3@x"
PreemptingRank = 2.0

MyType = "Machine"
Name = "slot1@h23"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 113
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "db.a:2"

MyType = "Machine"
Name = "slot1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 13
Memory = 27648
SlotWeight = Cpus
Serial = 534
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 342
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h24"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 813
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 0
Memory = 4096
SlotWeight = Cpus
Serial = 921
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 150
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 13
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h25"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 546
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = TARGET.Project != "p1" && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 8192
SlotWeight = Cpus
Serial = 976
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot2@h26"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 2048
SlotWeight = Cpus
Serial = 35
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h27"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 16384
SlotWeight = Cpus
Serial = 992
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 996
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 643
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_2@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 745
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 121
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "db.a:2"

MyType = "Machine"
Name = "slot1_4@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 725
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot1_5@h28"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 515
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 7
Memory = 14336
SlotWeight = Cpus
Serial = 884
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 4 })

MyType = "Machine"
Name = "slot1_1@h29"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 935
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = RequestMemory <= 2048 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 420
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 114
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 902
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot4@h30"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 1024
SlotWeight = Cpus
Serial = 654
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 22528
SlotWeight = Cpus
Serial = 574
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 715
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 22
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 1.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 50
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot1_3@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 246
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h31"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 977
Site = "s1"
Rank = (TARGET.Project =?= "p1") * 1.0
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 12
Memory = 28672
SlotWeight = Cpus
Serial = 646
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h32"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 4
Memory = 4096
SlotWeight = Cpus
Serial = 967
Site = "s2"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0
PreemptingUser = "u2@x"
PreemptingRank = 0.0

MyType = "Machine"
Name = "slot1@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 3
Memory = 10240
SlotWeight = Cpus
Serial = 693
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"
ConsumptionCpus = quantize(TARGET.RequestCpus,{ 2 })
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 512 })

MyType = "Machine"
Name = "slot1_1@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 255
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u1@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 994
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_3@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Preempting"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 540
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h33"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 523
Site = "s0"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 229
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 987
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot3@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 958
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot4@h34"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 283
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 597
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 720
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "db.a:2"

MyType = "Machine"
Name = "slot3@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 8192
SlotWeight = Cpus
Serial = 146
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 1.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot4@h35"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 734
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 553
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot2@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 25
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot3@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 2
Memory = 1024
SlotWeight = Cpus
Serial = 323
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot4@h36"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 416
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = (SubmitterGroupResourcesInUse ?: 0) < 12 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 3
Memory = 6144
SlotWeight = Cpus
Serial = 805
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h37"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 804
Site = "s1"
Rank = 0
CurrentRank = 0.0
Requirements = SubmitterAutoregroup =!= true && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 752
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u3@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot2@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 8192
SlotWeight = Cpus
Serial = 722
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 50
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot3@h38"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 69
Site = "s2"
Rank = TARGET.RequestCpus / 2
CurrentRank = 0.0
Requirements = SubmitterUserResourcesInUse < 9 && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
RemoteUser = "u1@x"
RetirementTimeRemaining = 0
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Activity = "Idle"
Cpus = 1
Memory = 6144
SlotWeight = Cpus
Serial = 409
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
PartitionableSlot = true
MachineResources = "Cpus Memory"

MyType = "Machine"
Name = "slot1_1@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 52
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u4@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_2@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 2
Memory = 2048
SlotWeight = Cpus
Serial = 633
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 50

MyType = "Machine"
Name = "slot1_3@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Suspended"
Cpus = 2
Memory = 4096
SlotWeight = Cpus
Serial = 128
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 0

MyType = "Machine"
Name = "slot1_4@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 2048
SlotWeight = Cpus
Serial = 997
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u2@x"
AccountingGroup = "a.u2@x"
RetirementTimeRemaining = 50
ConcurrencyLimits = "lic:0.5,db.b"

MyType = "Machine"
Name = "slot1_5@h39"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Activity = "Busy"
Cpus = 1
Memory = 1024
SlotWeight = Cpus
Serial = 557
Site = "s0"
Rank = 0
CurrentRank = 0.0
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
DynamicSlot = true
RemoteUser = "u0@x"
AccountingGroup = "a.q.u0@x"
RetirementTimeRemaining = 0

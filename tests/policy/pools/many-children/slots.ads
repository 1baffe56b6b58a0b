MyType = "Machine"
Name = "slot1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 0
Speed = 1
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 1024
PartitionableSlot = true
Rank = 1
NumDynamicSlots = 20
MachineResources = "Cpus"
ChildCpus = { 1,1,1,1,1,1,1,1,1,1,6,1,1,1,1,1,1,1,1,1 }

MyType = "Machine"
Name = "slot1@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 0
Requirements = true

MyType = "Machine"
Name = "slot2@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = -1
Requirements = true

MyType = "Machine"
Name = "slot3@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = -2
Requirements = true

MyType = "Machine"
Name = "slot4@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = -3
Requirements = true

MyType = "Machine"
Name = "slot5@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = -4
Requirements = true

MyType = "Machine"
Name = "slot6@b"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = -5
Requirements = true

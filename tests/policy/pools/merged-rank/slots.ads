MyType = "Machine"
Name = "one"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 99
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 1

MyType = "Machine"
Name = "two"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 2
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 1

MyType = "Machine"
Name = "slot1@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot2@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot3@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot4@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot5@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot6@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot7@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot8@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot9@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot10@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot11@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot12@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot13@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot14@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot15@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot16@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot17@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot18@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot19@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot20@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot21@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot22@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot23@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot24@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot25@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot26@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot27@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot28@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot29@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot30@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot31@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot32@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot33@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot34@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot35@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot36@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot37@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot38@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot39@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot40@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot41@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot42@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot43@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot44@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot45@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot46@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot47@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot48@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot49@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot50@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot51@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot52@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot53@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot54@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot55@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot56@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot57@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot58@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot59@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot60@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot61@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot62@filler"
MyAddress = "<127.0.0.1:1>"
Cpus = 1
Requirements = false

MyType = "Machine"
Name = "slot1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 65
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 1
PartitionableSlot = true
Rank = 1
NumDynamicSlots = 1
ChildCpus = { 4 }

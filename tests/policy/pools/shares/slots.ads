MyType = "Machine"
Name = "slot1@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 1
Requirements = true

MyType = "Machine"
Name = "slot2@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 2
Requirements = true

MyType = "Machine"
Name = "slot3@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 3
Requirements = true

MyType = "Machine"
Name = "slot4@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 4
Requirements = true

MyType = "Machine"
Name = "slot5@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 5
Requirements = true

MyType = "Machine"
Name = "slot6@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 6
Requirements = true

MyType = "Machine"
Name = "slot7@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 7
Requirements = true

MyType = "Machine"
Name = "slot8@small"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 8
Requirements = true

MyType = "Machine"
Name = "slot1@big"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 9
Requirements = true
SlotWeight = Cpus / 4

MyType = "Machine"
Name = "slot2@big"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 10
Requirements = true
SlotWeight = Cpus / 4

MyType = "Machine"
Name = "busy"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 3
Speed = 11
Requirements = true
RemoteUser = "ann@x"
Activity = "Suspended"
Rank = 0
CurrentRank = 0.0

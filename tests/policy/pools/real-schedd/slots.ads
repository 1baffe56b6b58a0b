MyType = "Machine"
Name = "slot1@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 1
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot2@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 2
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot3@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 3
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot4@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 4
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot5@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 5
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot6@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 6
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot7@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 7
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot8@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 8
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

MyType = "Machine"
Name = "slot9@a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 9
Requirements = TARGET.RequestCpus <= Cpus
Memory = 4096
WantClaiming = false

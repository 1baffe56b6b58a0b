MyType = "Machine"
Name = "inserted"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 1
Requirements = (TARGET.RequestCpus && RemoteUserPrio) =?= true
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0

MyType = "Machine"
Name = "own"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Claimed"
Cpus = 1
Speed = 2
Requirements = (TARGET.RequestCpus && Speed) =?= true
RemoteUser = "bob@x"
Activity = "Busy"
Rank = 0
CurrentRank = 0.0

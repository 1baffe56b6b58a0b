MyType = "Machine"
Name = "grid"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 1
Requirements = CurMatches < 2
WantClaiming = false
WantAdRevaluate = true
CurMatches = 0

MyType = "Machine"
Name = "one-claim"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 2
Requirements = true
WantAdRevaluate = true
CurMatches = 0

MyType = "Machine"
Name = "asleep"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 3
Requirements = MachineMatchCount < 5
Offline = true
GhostMultiplier = 4
WantAdRevaluate = true
CurMatches = 0

MyType = "Machine"
Name = "first-time-only"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 4
Requirements = CurMatches < 2 && TARGET.Size == 1
WantClaiming = false
NegotiatorRequirements = TARGET.Size == 2
WantAdRevaluate = true
CurMatches = 0

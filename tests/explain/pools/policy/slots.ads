MyType = "Machine"
Name = "slot1@a"
Machine = "a"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
SlotID = 1
Cpus = 1
Memory = 4096
Start = TARGET.RequestCpus < 8 && TARGET.Project =?= "astro"
Requirements = Start
Rank = 0.0
CurrentRank = 0.0

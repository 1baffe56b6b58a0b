MyType = "Machine"
Name = "slot1@any"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 1
Requirements = true

MyType = "Machine"
Name = "slot2@any"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 2
Requirements = true

MyType = "Machine"
Name = "red"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 3
Requirements = TARGET.Colour =?= "red"

Name = "ann@x"
Priority = 1000.0
PriorityFactor = 1000.0

Name = "bob@x"
Priority = 1500.0
PriorityFactor = 1000.0

Name = "ann@x"
Priority = 1000.0
PriorityFactor = 1000.0

Name = "bob@x"
Priority = 2000.0
PriorityFactor = 1000.0

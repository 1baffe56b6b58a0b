Name = "ann@x"
Priority = 500.0
PriorityFactor = 1000.0

Name = "bob@x"
Priority = 9000.0
PriorityFactor = 1000.0

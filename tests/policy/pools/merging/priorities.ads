Name = "ann@x"
Priority = 500.0
PriorityFactor = 1000.0

Name = "bob@x"
Priority = 90000.0
PriorityFactor = 1000.0

Name = "cat@x"
Priority = 80000.0
PriorityFactor = 1000.0

Name = "dan@x"
Priority = 5000.0
PriorityFactor = 1000.0

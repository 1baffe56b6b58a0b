Name = "ann@x"
Priority = 500.0
PriorityFactor = 1000.0

Name = "bob@x"
Priority = 9000.0
PriorityFactor = 1000.0

Name = "dan@x"
Priority = 700.0
PriorityFactor = 1000.0

Name = "cat@x"
Priority = 20000.0
PriorityFactor = 1000.0
Floor = 2

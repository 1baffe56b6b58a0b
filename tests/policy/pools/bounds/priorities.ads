Name = "ann@x"
Priority = 500.0
PriorityFactor = 1000.0
Ceiling = 3

Name = "bob@x"
Priority = 1000.0
PriorityFactor = 1000.0
Ceiling = -1

Name = "cat@x"
Priority = 8000.0
PriorityFactor = 1000.0
Floor = 3

Name = "a.u2@x"
Priority = 500.0
PriorityFactor = 1000.0
Floor = 7

Name = "u3@x"
Priority = 2000.0
PriorityFactor = 1000.0

Name = "u4@x"
Priority = 2000.0
PriorityFactor = 1000.0

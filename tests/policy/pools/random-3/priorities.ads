Name = "u1@x"
Priority = 500.0
PriorityFactor = 1000.0

Name = "u2@x"
Priority = 18000.0
PriorityFactor = 1000.0

Name = "u3@x"
Priority = 1000.0
PriorityFactor = 1000.0

Name = "u4@x"
Priority = 1000.0
PriorityFactor = 1000.0

Name = "u5@x"
Priority = 500.0
PriorityFactor = 1000.0
Floor = 12

Name = "u6@x"
Priority = 1000.0
PriorityFactor = 1000.0

Name = "u7@x"
Priority = 1000.0
PriorityFactor = 1000.0
Ceiling = 13

Name = "u8@x"
Priority = 500.0
PriorityFactor = 1000.0

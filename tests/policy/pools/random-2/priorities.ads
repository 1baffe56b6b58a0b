Name = "a.q.u0@x"
Priority = 1000.0
PriorityFactor = 1000.0
Ceiling = 13
Floor = 8

Name = "c.u1@x"
Priority = 500.0
PriorityFactor = 1000.0
Floor = 9

Name = "c.u2@x"
Priority = 16750.0
PriorityFactor = 1000.0

Name = "a.q.u3@x"
Priority = 200.0
PriorityFactor = 100.0

Name = "u4@x"
Priority = 2000.0
PriorityFactor = 100.0

Name = "a.u5@x"
Priority = 4250.0
PriorityFactor = 1000.0

Name = "a.u6@x"
Priority = 100.0
PriorityFactor = 100.0

Name = "u7@x"
Priority = 1000.0
PriorityFactor = 1000.0
Floor = 4

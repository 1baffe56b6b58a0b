Name = "alice@pool.example"
Priority = 500.0
PriorityFactor = 1000.0

Name = "bob@pool.example"
Priority = 1000.0
PriorityFactor = 2000.0

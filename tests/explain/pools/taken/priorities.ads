MyType = "Accounting"
Name = "ann@x"
Priority = 10000.0
PriorityFactor = 1000.0

MyType = "Accounting"
Name = "bob@x"
Priority = 1005.5000000000001
PriorityFactor = 1000.0

MyType = "Accounting"
Name = "ann@x"
Priority = 2500.0
PriorityFactor = 1000.0

MyType = "Accounting"
Name = "bob@x"
Priority = 1000.0
PriorityFactor = 1000.0

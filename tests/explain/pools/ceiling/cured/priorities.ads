MyType = "Accounting"
Name = "ann@x"
Priority = 1000.0
PriorityFactor = 1000.0
Ceiling = 2

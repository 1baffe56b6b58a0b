# As `condor_userprio -allusers -long -modular` prints them, cut down. Lower is better.
Name = "alice@example.org"
Priority = 500.0
PriorityFactor = 1000.0

Name = "bob@example.org"
Priority = 2000.0
PriorityFactor = 1000.0

Name = "carol@example.org"
Priority = 9000.0
PriorityFactor = 1000.0

Name = "dave@example.org"
Priority = 3000.0
PriorityFactor = 1000.0

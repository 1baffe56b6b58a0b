MyType = "Machine"
Name = "slot1_1@pilot7@node"
Machine = "node"
DynamicSlot = true
State = "Claimed"
Cpus = 3
Memory = 1000
Disk = 10
GPUs = 1
Requirements = true

MyType = "Machine"
Name = "slot1@pilot7@node"
Machine = "node"
PartitionableSlot = true
MachineResources = "Cpus Memory Disk Swap GPUs"
State = "Drained"
Draining = true
Cpus = 1
Memory = 3000
TotalSlotMemory = 4096
Disk = 90
GPUs = 1
AssignedGPUs = "GPU-a,GPU-b"
AvailableGPUs = { GPUs_GPU_b }
GPUs_GPU_a = [ Id = "GPU-a"; Capability = 7.0 ]
GPUs_GPU_b = [ Id = "GPU-b"; Capability = 8.0 ]
ChildCpus = { 3 }
Start = Owner != "eve"
WithinResourceLimits = true
Requirements = false

MyType = "StartD"
Name = "node"

MyType = "Machine"
Name = "slot2@node"
Machine = "node"
State = "Claimed"
Activity = "Busy"
RemoteUser = "alice@pool.example"
Cpus = 1
Memory = 100
Disk = 10
Requirements = true

MyType = "Machine"
Name = "slot1_9@node"
Machine = "node"
DynamicSlot = true
Cpus = 2
Memory = 100
Disk = 10
Requirements = true

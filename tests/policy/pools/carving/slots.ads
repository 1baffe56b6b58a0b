MyType = "Machine"
Name = "static"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 1
Speed = 1
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096

MyType = "Machine"
Name = "whole"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 2
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true

MyType = "Machine"
Name = "rounded"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 3
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 4096
PartitionableSlot = true
MachineResources = "Cpus Memory Swap"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 1024 })

MyType = "Machine"
Name = "fractional"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 2
Speed = 4
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 8192
PartitionableSlot = true
MachineResources = "Cpus Memory Swap"
ConsumptionCpus = TARGET.RequestCpus * 0.75
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 1024 })

MyType = "Machine"
Name = "halving"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 4
Speed = 5
Requirements = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Memory = 8192
PartitionableSlot = true
MachineResources = "Cpus Memory Swap"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = max({ TARGET.RequestMemory,Memory / 2 })

MyType = "Machine"
Name = "gpus"
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Cpus = 8
Speed = 6
Requirements = TARGET.RequestGPUs + TARGET.RequestTokens > 0
Memory = 16384
PartitionableSlot = true
MachineResources = "Cpus Memory GPUs Tokens"
ConsumptionCpus = TARGET.RequestCpus
ConsumptionMemory = quantize(TARGET.RequestMemory,{ 1024 })
GPUs = 2
Tokens = 3
ConsumptionGPUs = TARGET.RequestGPUs
ConsumptionTokens = TARGET.RequestTokens

ConsumptionCpus = quantize(target.RequestCpus,{ 1 })
ConsumptionDisk = quantize(target.RequestDisk,{ 1024 })
ConsumptionGPUs = ifthenelse(target.RequestGPUs =?= undefined,0,target.RequestGPUs)
ConsumptionLic = ifthenelse(target.RequestLic =?= undefined,0,target.RequestLic)
ConsumptionMemory = quantize(target.RequestMemory,{ 512 })
Cpus = 2
DetectedDisk = 1000000
DetectedGPUs = 0
DetectedLic = 4
Disk = 333333
GPUs = 0
Lic = 2
MachineResources = "Cpus Memory Disk Swap GPUs Lic"
MaxJobRetirementTime = 0
Memory = 5333
Name = "slot1@localhost"
NumClaims = 3
NumDynamicSlots = 0
PartitionableSlot = true
Rank = 0.0
Requirements = Start && WithinResourceLimits
SlotID = 1
SlotType = "Partitionable"
SlotTypeID = 0
SlotWeight = floor(Memory / 512)
Start = true
TotalCpus = 8.0
TotalDisk = 1000000
TotalGPUs = 0
TotalLic = 4
TotalMemory = 16000
TotalSlotCpus = 2
TotalSlotDisk = 333333.0
TotalSlotGPUs = 0
TotalSlotLic = 2
TotalSlotMemory = 5333
TotalSlots = 3
WithinResourceLimits = (ifThenElse(TARGET._cp_orig_RequestCpus =!= undefined,TARGET.RequestCpus <= MY.Cpus,MY.ConsumptionCpus <= MY.Cpus) && ifThenElse(TARGET._cp_orig_RequestDisk =!= undefined,TARGET.RequestDisk <= MY.Disk,MY.ConsumptionDisk <= MY.Disk) && ifThenElse(TARGET._cp_orig_RequestGPUs =!= undefined,TARGET.RequestGPUs <= MY.GPUs,MY.ConsumptionGPUs <= MY.GPUs) && ifThenElse(TARGET._cp_orig_RequestLic =!= undefined,TARGET.RequestLic <= MY.Lic,MY.ConsumptionLic <= MY.Lic) && ifThenElse(TARGET._cp_orig_RequestMemory =!= undefined,TARGET.RequestMemory <= MY.Memory,MY.ConsumptionMemory <= MY.Memory))

ConsumptionCpus = quantize(target.RequestCpus,{ 1 })
ConsumptionDisk = quantize(target.RequestDisk,{ 1024 })
ConsumptionGPUs = ifthenelse(target.RequestGPUs =?= undefined,0,target.RequestGPUs)
ConsumptionLic = ifthenelse(target.RequestLic =?= undefined,0,target.RequestLic)
ConsumptionMemory = quantize(target.RequestMemory,{ 512 })
Cpus = 2
DetectedDisk = 1000000
DetectedGPUs = 0
DetectedLic = 4
Disk = 333333
GPUs = 0
Lic = 1
MachineResources = "Cpus Memory Disk Swap GPUs Lic"
MaxJobRetirementTime = 0
Memory = 5333
Name = "slot2@localhost"
NumClaims = 3
NumDynamicSlots = 0
PartitionableSlot = true
Rank = 0.0
Requirements = Start && WithinResourceLimits
SlotID = 2
SlotType = "Partitionable"
SlotTypeID = 0
SlotWeight = floor(Memory / 512)
Start = true
TotalCpus = 8.0
TotalDisk = 1000000
TotalGPUs = 0
TotalLic = 4
TotalMemory = 16000
TotalSlotCpus = 2
TotalSlotDisk = 333333.0
TotalSlotGPUs = 0
TotalSlotLic = 1
TotalSlotMemory = 5333
TotalSlots = 3
WithinResourceLimits = (ifThenElse(TARGET._cp_orig_RequestCpus =!= undefined,TARGET.RequestCpus <= MY.Cpus,MY.ConsumptionCpus <= MY.Cpus) && ifThenElse(TARGET._cp_orig_RequestDisk =!= undefined,TARGET.RequestDisk <= MY.Disk,MY.ConsumptionDisk <= MY.Disk) && ifThenElse(TARGET._cp_orig_RequestGPUs =!= undefined,TARGET.RequestGPUs <= MY.GPUs,MY.ConsumptionGPUs <= MY.GPUs) && ifThenElse(TARGET._cp_orig_RequestLic =!= undefined,TARGET.RequestLic <= MY.Lic,MY.ConsumptionLic <= MY.Lic) && ifThenElse(TARGET._cp_orig_RequestMemory =!= undefined,TARGET.RequestMemory <= MY.Memory,MY.ConsumptionMemory <= MY.Memory))

ConsumptionCpus = quantize(target.RequestCpus,{ 1 })
ConsumptionDisk = quantize(target.RequestDisk,{ 1024 })
ConsumptionGPUs = ifthenelse(target.RequestGPUs =?= undefined,0,target.RequestGPUs)
ConsumptionLic = ifthenelse(target.RequestLic =?= undefined,0,target.RequestLic)
ConsumptionMemory = quantize(target.RequestMemory,{ 512 })
Cpus = 2
DetectedDisk = 1000000
DetectedGPUs = 0
DetectedLic = 4
Disk = 333333
GPUs = 0
Lic = 1
MachineResources = "Cpus Memory Disk Swap GPUs Lic"
MaxJobRetirementTime = 0
Memory = 5333
Name = "slot3@localhost"
NumClaims = 3
NumDynamicSlots = 0
PartitionableSlot = true
Rank = 0.0
Requirements = Start && WithinResourceLimits
SlotID = 3
SlotType = "Partitionable"
SlotTypeID = 0
SlotWeight = floor(Memory / 512)
Start = true
TotalCpus = 8.0
TotalDisk = 1000000
TotalGPUs = 0
TotalLic = 4
TotalMemory = 16000
TotalSlotCpus = 2
TotalSlotDisk = 333333.0
TotalSlotGPUs = 0
TotalSlotLic = 1
TotalSlotMemory = 5333
TotalSlots = 3
WithinResourceLimits = (ifThenElse(TARGET._cp_orig_RequestCpus =!= undefined,TARGET.RequestCpus <= MY.Cpus,MY.ConsumptionCpus <= MY.Cpus) && ifThenElse(TARGET._cp_orig_RequestDisk =!= undefined,TARGET.RequestDisk <= MY.Disk,MY.ConsumptionDisk <= MY.Disk) && ifThenElse(TARGET._cp_orig_RequestGPUs =!= undefined,TARGET.RequestGPUs <= MY.GPUs,MY.ConsumptionGPUs <= MY.GPUs) && ifThenElse(TARGET._cp_orig_RequestLic =!= undefined,TARGET.RequestLic <= MY.Lic,MY.ConsumptionLic <= MY.Lic) && ifThenElse(TARGET._cp_orig_RequestMemory =!= undefined,TARGET.RequestMemory <= MY.Memory,MY.ConsumptionMemory <= MY.Memory))


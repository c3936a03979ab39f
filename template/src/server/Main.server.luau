--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Conductor = require(ReplicatedStorage.Conductor)

Conductor.start({ script.Parent })

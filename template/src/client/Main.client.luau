--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Conductor = require(ReplicatedStorage.Conductor)
local Mirror = require(ReplicatedStorage.Conductor.Mirror)

-- So that a controller can read saved data in its onInit.
Mirror.waitForProfile()

Conductor.start({ script.Parent })

--!strict
--- Has `conductor simulate` also fail writes as players come and go, since no profile may suffer from that.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Testing = require(ReplicatedStorage.Conductor.Testing)

local simulation: Testing.Simulation = { flakySessions = true }

return simulation

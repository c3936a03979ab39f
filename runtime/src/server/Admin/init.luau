--!strict
--[=[
	@class Admin

	The server's end of the admin console. A client sends raw text, and all else happens here: the rate
	limit, the role check, parsing, the limits on targets, and the audit log.
]=]

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Audit = require(script.Audit)
local Command = require(script.Command)
local Conductor = require(ReplicatedStorage.Conductor)
local Directory = require(script.Directory)
local Gate = require(script.Gate)
local Network = require(script.Parent.Network)
local Roles = require(script.Roles)

export type Role = Roles.Role
export type AuditEntry = Audit.Entry

local Admin = {}

local audit = Audit.new()
local isStarted = false

--- Fires with each entry of the audit log, as it is recorded.
Admin.Audited = audit.recorded

--- The latest 500 entries of this server's audit log, oldest first.
function Admin.getAuditLog(): { AuditEntry }
	return audit.read()
end

--[=[
	Opens the console. `roles` is in order, highest first, and each may do all that those after it may.
	Above them is `Owner`: the user who owns the game, or who owns the group that does.
]=]
function Admin.start(roles: { Role })
	if isStarted then
		error("Admin.start was already called", 2)
	end
	local gate = Gate.new(Roles.new(roles, Directory), audit, Network.Admin.Commands.Fire)
	isStarted = true
	Command.observe(function(command)
		-- A command with a misspelt role is an error of its own, and takes no other with it.
		task.spawn(gate.add, command)
	end)
	Conductor.observePlayers(gate.admit)
	Network.Admin.Run.On(gate.submit)
end

return table.freeze(Admin)

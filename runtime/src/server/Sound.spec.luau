--!nocheck
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Cues = require(ReplicatedStorage.Conductor.Sound["Cues.fixture"])
local Sound = require(script.Parent.Sound)

local function startClient()
	local ClientSound = require(ReplicatedStorage.Conductor.Sound)
	ClientSound.setVolume("Effects", 1)
	ClientSound.start(Cues)
end

--- Where each sound on a client is: false for one that has no position.
local function hear()
	local heard = {}
	for _, sound in game:QueryDescendants("Sound#Ping") do
		table.insert(heard, sound.Parent:IsA("Attachment") and sound.Parent.WorldPosition.X)
	end
	return heard
end

return function()
	it("plays for one player or for all, even on a client that has not started yet", function(context)
		local ada, bob = context.world.join(), context.world.join()
		bob.run(startClient)
		Sound.playFor(ada.player, Cues.Ping)
		task.wait(3)
		ada.run(startClient)
		expect(ada.run(hear)).to.deepEqual({ false })
		expect(bob.run(hear)).to.deepEqual({})

		task.wait(2)
		local part = Instance.new("Part")
		part.Position = Vector3.new(7, 0, 0)
		part.Parent = workspace
		bob.streamOut(part)
		Sound.playForAll(Cues.Ping, { at = part })
		task.wait(0.1)
		part.Position = Vector3.new(9, 0, 0)
		task.wait(0.1)
		expect(ada.run(hear)).to.deepEqual({ 9 })
		expect(bob.run(hear)).to.deepEqual({ 7 })
	end)

	it("refuses a loop, and what is no cue, at the caller's line", function()
		expect(function()
			Sound.playForAll(Cues.Hum)
		end).to.throw("Sound.spec.luau:47: Hum loops")
		expect(function()
			Sound.playForAll(Cues.Pong)
		end).to.throw("Sound.spec.luau:50: expected a cue")
	end)
end

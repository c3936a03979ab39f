--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local SoundService = game:GetService("SoundService")

local Testing = require(ReplicatedStorage.Conductor.Testing)

return function()
	it("plays a sound that comes before the boot, at the player's saved volume", function(context: Testing.Context)
		context.world.start()
		local ada = context.world.join({ userId = 1 })
		task.wait(2)
		ada.run(function()
			require(ReplicatedStorage.Client.Core.Data.Profile).Settings.EffectsVolume.set(0.25)
		end)
		task.wait(1)
		ada.leave()

		context.world.join({ userId = 1 }).run(function()
			expect(require(ReplicatedStorage.Conductor).getReport()).to.equal(nil)
			require(ReplicatedStorage.Conductor.Sound).play(require(ReplicatedStorage.Shared.Sounds).Click)

			local sound = SoundService:WaitForChild("Buses"):WaitForChild("Effects"):WaitForChild("Click")
			expect(sound.IsPlaying).to.equal(true)
			expect(sound.SoundGroup.Volume).to.equal(0.25)
		end)
	end)
end

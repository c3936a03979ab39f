--!nocheck
-- The engine takes every asset to last one second.

local Assets = require(script.Parent.Assets)
local Catalogue = require(script.Parent.Catalogue)
local Mixer = require(script.Parent.Mixer)
local Voice = require(script.Parent.Voice)

local function cue(definition)
	definition.id = definition.id or "rbxassetid://1"
	definition.bus = definition.bus or "Effects"
	return Catalogue.cue(definition)
end

local Cues = Catalogue.new({
	Plain = cue({}),
	Capped = cue({ voices = 2 }),
	Many = cue({ voices = 64 }),
	Cooled = cue({ cooldown = 0.5 }),
	Varied = cue({ pitch = 2, pitchVariation = 0.25, voices = 30 }),
	Faded = cue({ volume = 1, fadeIn = 1, looped = true }),
	Hum = cue({ looped = true, range = 50 }),
	Speech = cue({ ducks = { Music = 0.25 } }),
	Lost = cue({ id = "missing" }),
	LostLater = cue({ id = "missing too", looped = true, preload = false }),
	Day = cue({ bus = "Music", volume = 1, looped = true }),
	Night = cue({ bus = "Music", volume = 1, looped = true }),
})

return function()
	local mixer, folder, fetched, warnings

	local function sounds(name)
		return folder:QueryDescendants(if name then `Sound#{name}` else "Sound")
	end

	beforeEach(function()
		fetched, warnings = {}, {}
		folder = Instance.new("Folder")
		folder.Parent = game:GetService("SoundService")
		local ownWarnings = warnings
		mixer = Mixer.new(Assets.new(function(sound)
			table.insert(fetched, sound.SoundId)
			task.wait(0.1)
			return not string.find(sound.SoundId, "missing")
		end, function(text)
			table.insert(ownWarnings, text)
		end))
		mixer.setVolume("Effects", 1)
		mixer.setVolume("Music", 0.8)
	end)

	afterEach(function()
		folder:Destroy()
	end)

	describe("before it starts", function()
		it("makes no instance and loads nothing, as in a story", function()
			local before = #game:GetDescendants()
			mixer.play(Cues.Hum, Vector3.zero)
			mixer.playMusic(Cues.Day, 1)
			task.wait(5)
			expect(#game:GetDescendants()).to.equal(before)
			expect(#fetched).to.equal(0)
		end)

		it("holds plays within their caps, and begins them at the volume that is set by then", function()
			for _ = 1, 1000 do
				mixer.play(Cues.Capped)
			end
			Voice.stop(mixer.play(Cues.Hum), 1)
			mixer.setVolume("Effects", 0)
			mixer.start(Cues, folder)
			expect(#sounds()).to.equal(2)
			expect(sounds()[1].IsPlaying).to.equal(true)
			expect(sounds()[1].SoundGroup.Volume).to.equal(0)
		end)

		it("refuses to start while a bus has no volume", function()
			for _, definition in { { bus = "Efects" }, { ducks = { Efects = 0 } } } do
				expect(function()
					mixer.start({ Typo = cue(definition) }, folder)
				end).to.throw("the sound Typo names the bus Efects")
			end
		end)
	end)

	describe("once started", function()
		beforeEach(function()
			mixer.start(Cues, folder)
		end)

		it("preloads each asset once, apart from those that opt out", function()
			table.sort(fetched)
			expect(fetched).to.deepEqual({ "missing", "rbxassetid://1" })
		end)

		it("replaces a cue's oldest voice at its cap", function()
			local first, second = mixer.play(Cues.Capped), mixer.play(Cues.Capped)
			mixer.play(Cues.Capped)
			expect({ #sounds(), first.isOver, second.isOver }).to.deepEqual({ 2, true, false })
		end)

		it("gives up an effect, and never a loop, at the cap on all voices", function()
			mixer.playMusic(Cues.Day, 0)
			for _ = 1, 200 do
				mixer.play(Cues.Many)
			end
			expect({ #sounds(), #sounds("Day") }).to.deepEqual({ 64, 1 })
			for _ = 1, 63 do
				mixer.play(Cues.Hum)
			end
			expect(mixer.play(Cues.Plain)).to.equal(nil)
			mixer.playMusic(Cues.Night, 1)
			expect(#sounds("Night")).to.equal(1)
		end)

		it("drops a play during the cooldown", function()
			mixer.play(Cues.Cooled)
			task.wait(0.4)
			expect(mixer.play(Cues.Cooled)).to.equal(nil)
			task.wait(0.2)
			expect(mixer.play(Cues.Cooled)).to.be.ok()
		end)

		it("varies the pitch both ways, within its bounds", function()
			local lowest, highest = math.huge, 0
			for _ = 1, 30 do
				local speed = mixer.play(Cues.Varied).sound.PlaybackSpeed
				lowest, highest = math.min(lowest, speed), math.max(highest, speed)
			end
			expect(lowest >= 1.5 and lowest < 1.9).to.equal(true)
			expect(highest <= 2.5 and highest > 2.1).to.equal(true)
		end)

		it("fades in and out", function()
			local voice = mixer.play(Cues.Faded)
			expect(voice.sound.Volume).to.equal(0)
			task.wait(0.5)
			expect(voice.sound.Volume).to.be.near(0.5, 0.05)
			task.wait(1)
			Voice.stop(voice, 2)
			task.wait(1)
			expect(voice.sound.Volume).to.be.near(0.5, 0.05)
			task.wait(1.1)
			expect(#sounds()).to.equal(0)
		end)

		it("ducks another bus under the player's setting, and restores it", function()
			mixer.play(Cues.Speech)
			task.wait(0.3)
			expect(folder.Music.Volume).to.be.near(0.2, 1e-4)
			mixer.setVolume("Music", 0.4)
			expect(folder.Music.Volume).to.be.near(0.1, 1e-4)
			expect(folder.Effects.Volume).to.equal(1)
			task.wait(2)
			expect(folder.Music.Volume).to.be.near(0.4, 1e-4)
		end)

		it("crossfades music, and lets the same piece play on", function()
			mixer.playMusic(Cues.Day, 0)
			mixer.playMusic(Cues.Day, 0)
			mixer.playMusic(Cues.Night, 2)
			task.wait(0.5)
			expect(#sounds()).to.equal(2)
			expect(sounds("Day")[1].Volume).to.be.near(0.75, 0.05)
			expect(sounds("Night")[1].Volume).to.be.near(0.25, 0.05)
			mixer.playMusic(nil, 1)
			task.wait(2)
			expect(#sounds()).to.equal(0)
		end)

		it("follows a part, and outlives it unless it loops", function()
			local part = Instance.new("Part")
			part.Parent = workspace
			local effect, loop = mixer.play(Cues.Plain, part), mixer.play(Cues.Hum, part)
			part.Position = Vector3.new(1, 2, 3)
			task.wait(0.1)
			expect(loop.sound.Parent.WorldPosition).to.equal(part.Position)
			expect(loop.sound.RollOffMaxDistance).to.equal(50)
			part:Destroy()
			task.wait(0.1)
			expect({ effect.isOver, loop.isOver }).to.deepEqual({ false, true })
			task.wait(1)
			expect(#workspace.Terrain:GetChildren()).to.equal(0)
		end)

		it("warns once of each missing asset, and keeps nothing of it", function()
			for _ = 1, 5 do
				mixer.play(Cues.Lost)
				mixer.play(Cues.LostLater)
				task.wait(0.1)
			end
			expect(#warnings).to.equal(2)
			expect(string.find(warnings[1], "The sound Lost stays silent")).to.be.ok()
			expect(#sounds()).to.equal(0)
		end)

		it("leaves nothing behind after a thousand plays", function()
			local before, voices = #game:GetDescendants(), setmetatable({}, { __mode = "v" })
			for index = 1, 1000 do
				voices[index] = mixer.play(Cues.Many, if index % 2 == 0 then Vector3.one else nil)
				if index % 50 == 0 then
					task.wait(0.25)
				end
			end
			task.wait(2)
			expect(#game:GetDescendants()).to.equal(before)
			for _, voice in voices do
				expect(voice.isOver).to.equal(true)
			end
		end)
	end)

	it("refuses a bad cue where it is declared", function()
		for message, definition in
			{
				["no option called volum"] = { volum = 1 },
				["volume must be a number from 0 to 10"] = { volume = 0 / 0 },
				["id must be a string"] = { id = 1 },
				["must duck Music to a fraction"] = { ducks = { Music = 2 } },
			}
		do
			expect(function()
				cue(definition)
			end).to.throw(message)
		end
		expect(function()
			Catalogue.new({ Again = Cues.Plain })
		end).to.throw("already has a catalogue")
	end)
end

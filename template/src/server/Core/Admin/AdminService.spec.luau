--!strict
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local ServerScriptService = game:GetService("ServerScriptService")

local Admin = require(ServerScriptService.Conductor.Admin)
local Testing = require(ReplicatedStorage.Conductor.Testing)

local MALFORMED = { "", " ", '"', "kick\0 all", "kick all\nhelp", "\255\254", "%s%n[", string.rep("kick all ", 1000) }

-- These two run on a client, as one that ignores the console's screen would.
local function send(line: string): { succeeded: boolean, text: string }
	return require(ReplicatedStorage.Conductor.Console).run(line)
end

local function listCommands(): { { name: string } }
	return require(ReplicatedStorage.Conductor.Console).getCommands() :: any
end

return function()
	local owner: Testing.Client, stranger: Testing.Client

	local function expectNothingRan()
		for _, entry in Admin.getAuditLog() do
			expect(entry.userId == stranger.userId and entry.outcome == "ran").to.equal(false)
		end
		expect(#Players:GetPlayers()).to.equal(2)
	end

	local function asOwner(line: string): string
		task.wait(1)
		local reply = owner.run(send, line)
		assert(reply.succeeded, reply.text)
		return reply.text
	end

	beforeAll(function(context: Testing.Context)
		context.world.start()
		owner = context.world.join({ name = "Olive", userId = game.CreatorId })
		stranger = context.world.join({ name = "Sam" })
		task.wait(3)
	end)

	describe("a player with no role", function()
		it("learns of no command, and has no console", function()
			expect(stranger.run(listCommands)).to.deepEqual({})
			expect(stranger.find("Console")).to.equal(nil)
		end)

		it("runs nothing by sending every command", function()
			local commands = owner.run(listCommands)
			expect(#commands > 0).to.equal(true)
			for _, command in commands do
				for _, arguments in { "", "me", "all", "me 5", "Olive 1d because" } do
					task.wait(0.5)
					expect(stranger.run(send, `{command.name} {arguments}`).text).to.equal("You have no commands.")
				end
			end
			expectNothingRan()
		end)

		it("runs nothing by sending malformed text", function()
			for _, line in MALFORMED do
				expect(stranger.run(send, line).succeeded).to.equal(false)
			end
			-- The network module refuses to send some of those, so they also go straight to its remote.
			stranger.run(function()
				for _, line in MALFORMED do
					ReplicatedStorage.CONDUCTOR_BLINK_RELIABLE_REMOTE:FireServer(line)
					ReplicatedStorage.CONDUCTOR_BLINK_RELIABLE_REMOTE:FireServer(buffer.fromstring(line), {})
				end
			end)
			task.wait(1)
			expectNothingRan()
		end)

		it("runs nothing by flooding, fills no log, and does not hold up the owner", function()
			local logged = #Admin.getAuditLog()
			stranger.run(function()
				for _ = 1, 500 do
					task.spawn(send, "kick all")
				end
			end)
			expect(owner.run(send, "help").succeeded).to.equal(true)
			expect(#Admin.getAuditLog() - logged <= 2).to.equal(true)
			expectNothingRan()
		end)
	end)

	describe("the owner", function()
		it("opens the console, completes a command, and reads the reply", function()
			owner.press(Enum.KeyCode.F2)
			owner.typeText("ann")
			owner.press(Enum.KeyCode.Tab)
			owner.typeText("Hello, <b>all</b>")
			owner.press(Enum.KeyCode.Return)
			task.wait(1)
			expect(owner.find("Announced.")).to.be.ok()
			expect(stranger.find("Hello, <b>all</b>")).to.be.ok()
		end)

		it("inspects a profile, the boot and the log", function()
			expect(string.find(asOwner("profile Sam"), "Settings.MusicVolume = ")).to.be.ok()
			expect(string.find(asOwner("boot"), "AdminService: started")).to.be.ok()
			expect(string.find(asOwner("audit 2"), "Olive, ran: boot")).to.be.ok()
		end)

		it("kicks, bans and unbans", function(context: Testing.Context)
			local visitor = { name = "Rue", userId = 77 }
			local rue = context.world.join(visitor)
			asOwner("kick rue Play fair")
			expect(rue.kickMessage()).to.equal("Play fair")
			asOwner("ban Rue 1d Cheating")
			expect(context.world.join(visitor).kickMessage()).to.equal("Cheating")
			asOwner("unban #77")
			expect(context.world.join(visitor).kickMessage()).to.equal(nil)
		end)
	end)
end

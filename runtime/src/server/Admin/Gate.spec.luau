--!nocheck
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Argument = require(script.Parent.Argument)
local Audit = require(script.Parent.Audit)
local Command = require(script.Parent.Command)
local Directory = require(script.Parent.Directory)
local Gate = require(script.Parent.Gate)
local Roles = require(script.Parent.Roles)
local withReports = require(ReplicatedStorage.Conductor["Reports.fixture"])

local GROUP = 7
local ROLES = {
	{ name = "Admin", userIds = { 10 }, groups = { { id = GROUP, minRank = 200 } } },
	{ name = "Moderator", userIds = { 20 }, groups = { { id = GROUP, minRank = 100 } } },
}
local VISITORS = {
	{ name = "Olive", userId = game.CreatorId },
	{ name = "Ada", userId = 10 },
	{ name = "Mo", userId = 20 },
	{ name = "Gus", userId = 30, groups = { { id = GROUP, rank = 100 } } },
	{ name = "Sam", userId = 40, groups = { { id = GROUP, rank = 99 }, { id = 8, rank = 255 } } },
	{ name = "Samira", userId = 50, displayName = "Olive" },
}

local ran = {}
local commands = {}

local function define(name, role, ...)
	commands[name] = Command.define({
		name = name,
		role = role,
		summary = "",
		arguments = Argument.list(...),
		run = function(_, ...)
			table.insert(ran, name)
			if name == "break" then
				error("a secret")
			end
			local shown = {}
			for index = 1, select("#", ...) do
				local value = select(index, ...)
				for _, part in if type(value) == "table" and value[1] then value else { value or false } do
					table.insert(shown, tostring(if type(part) == "table" then part.id else part))
				end
			end
			return if name == "long" then "x" .. string.rep("é", 5000) else table.concat(shown, "|")
		end,
	})
end

define("poke", "Moderator", Argument.players("players"))
define("find", "Moderator", Argument.user("user"))
define("wipe", "Admin")
define("break", "Owner")
define("long", "Owner")
define("say", "Owner", Argument.word("word"), Argument.optional(Argument.publicText("text")))
define("pay", "Owner", Argument.integer("amount", 1, 10), Argument.number("share", 0, 1))
define("mute", "Owner", Argument.duration("time"), Argument.choice("where", { "Chat", "Voice" }))

return function()
	local gate, audit, told, failing, lookups

	local function send(name, line)
		task.wait(0.5)
		return gate.submit(Players[name], line).text
	end

	local function outcomes()
		local found = {}
		for _, entry in audit.read() do
			table.insert(found, `{entry.name} {entry.line} {entry.outcome}`)
		end
		return found
	end

	beforeAll(function(context)
		for _, visitor in VISITORS do
			context.world.join(visitor)
		end
	end)

	beforeEach(function()
		table.clear(ran)
		audit, told, failing, lookups = Audit.new(), {}, {}, 0
		local roles = Roles.new(ROLES, {
			isOwner = Directory.isOwner,
			rankInGroup = function(userId, groupId)
				lookups += 1
				assert(not failing[userId], "HTTP 500")
				return Directory.rankInGroup(userId, groupId)
			end,
		})
		gate = Gate.new(roles, audit, function(player, signatures)
			told[player.Name] = {}
			for _, signature in signatures do
				table.insert(told[player.Name], signature.name)
			end
		end)
		for _, command in commands do
			gate.add(command)
		end
		for _, player in Players:GetPlayers() do
			gate.admit(player)
		end
		task.wait(1)
	end)

	describe("roles", function()
		it("tells each player their own commands, and a player with no role nothing", function()
			expect(#told.Olive).to.equal(8)
			told.Olive = nil
			expect(told).to.deepEqual({
				Ada = { "find", "poke", "wipe" },
				Mo = { "find", "poke" },
				Gus = { "find", "poke" },
			})
		end)

		it("answers a command above the sender as it does one that does not exist", function()
			expect(send("Mo", "wipe")).to.equal(send("Mo", "nonsense"))
			expect(send("Sam", "poke me")).to.equal(send("Sam", "nonsense"))
			send("Ada", "WIPE")
			expect(ran).to.deepEqual({ "wipe" })
		end)

		it("denies while the group lookup fails, and keeps what a user id gives", function()
			failing = { [30] = true, [20] = true }
			expect(send("Gus", "poke me")).to.equal("You have no commands. Roblox could not confirm your role.")
			expect(send("Mo", "poke me")).to.equal("Mo")
			failing = {}
			expect(send("Gus", "poke me")).to.equal("Gus")
		end)

		it("looks again when a lookup fails as a player joins", function()
			told, failing = {}, { [30] = true }
			gate.admit(Players.Gus)
			expect(told.Gus).to.equal(nil)
			failing = {}
			task.wait(6)
			expect(told.Gus).to.be.ok()
		end)

		it("checks on every call, so a demotion counts at once", function()
			ROLES[1].userIds[1] = 11
			send("Ada", "wipe")
			ROLES[1].userIds[1] = 10
			expect({ ran, told.Ada }).to.deepEqual({ {}, {} })
		end)

		it("refuses roles and commands that would let anyone in, or nobody", function()
			for message, role in
				{
					["minRank of at least 1"] = { name = "A", groups = { { id = 1, minRank = 0 } } },
					["already a role called Owner"] = { name = "Owner" },
					["unknown option, users"] = { name = "A", users = { 1 } },
					["must be numbers"] = { name = "A", userIds = { "1" } },
				}
			do
				expect(function()
					Roles.new({ role }, Directory)
				end).to.throw(message)
			end
			expect(function()
				define("open", nil)
			end).to.throw("needs a role")
			expect(function()
				define("poke", "Owner")
			end).to.throw("already defines the command poke")
			expect(function()
				gate.add({ role = "Admn", origin = "Here:1" })
			end).to.throw("Here:1: there is no role called Admn")
		end)
	end)

	describe("targets", function()
		it("takes selectors, lists, prefixes and ids, and never a display name", function()
			expect(send("Olive", "poke others")).to.equal("Ada|Mo|Gus|Sam|Samira")
			expect(send("Olive", "poke sam,SAMI,#20,me,@Mo")).to.equal("Sam|Samira|Mo|Olive")
			expect(send("Olive", "poke sa")).to.equal('"sa" could be Sam or Samira.')
			expect(send("Olive", "poke ada,")).to.equal('No player here is called "".')
			expect(send("Olive", "poke .*")).to.equal('No player here is called ".*".')
		end)

		it("keeps a sender from those at or above their rank", function()
			expect(send("Mo", "poke all")).to.equal("Mo|Sam|Samira")
			for _, line in { "poke Gus", "poke Sam,Ada", "poke Olive", "find Ada", "find #10" } do
				expect(string.find(send("Mo", line), "is not known to rank below you")).to.be.ok()
			end
			expect(ran).to.deepEqual({ "poke" })
		end)

		it("protects a target whose rank could not be looked up", function()
			failing = { [40] = true }
			expect(send("Ada", "poke Sam")).to.equal("Sam is not known to rank below you.")
			expect(send("Olive", "poke Sam")).to.equal("Sam")
		end)

		it("finds a user who is away, by id or whole name", function(context)
			context.world.join({ name = "Sami", userId = 60 }).leave()
			expect(send("Mo", "find sami")).to.equal("60")
			expect(send("Mo", "find #999")).to.equal("999")
			expect(send("Mo", "find all")).to.equal("Give one whole username, or # and a user id.")
		end)
	end)

	describe("arguments", function()
		it("parses each kind", function()
			expect(send("Olive", "  pay 10   .5 ")).to.equal("10|0.5")
			expect(send("Olive", "mute 2H voice")).to.equal("7200|Voice")
			expect(send("Olive", "mute forever chat")).to.equal("inf|Chat")
			expect(send("Olive", 'say "a b"')).to.equal("a b|false")
			expect(send("Olive", 'say a it\'s  5" "long')).to.equal('a|it\'s  5" "long')
		end)

		it("runs nothing for malformed text, even from the owner", function()
			local lines = { "", " ", '"', 'say "open', "wipe now", "wipe\n", "wipe\0", "say \255", "pay", "pay 1" }
			for _, number in { "0", "11", "-1", "1.5", "nan", "inf", "0x2", "1e0", "--1", "٣", string.rep("9", 350) } do
				table.insert(lines, `pay {number} 0`)
			end
			for _, rest in { "0s chat", "5 chat", "-1d chat", "999999w chat", "1d cha" } do
				table.insert(lines, `mute {rest}`)
			end
			for _, line in lines do
				task.wait(0.5)
				expect(gate.submit(Players.Olive, line).succeeded).to.equal(false)
			end
			expect(ran).to.deepEqual({})
			expect(#audit.read()).to.equal(#lines)
		end)

		it("cuts a long reply between characters", function()
			local text = send("Olive", "long")
			expect({ #text < 8100, utf8.len(text) ~= nil }).to.deepEqual({ true, true })
		end)
	end)

	describe("the audit log", function()
		it("has each line on one line, with its outcome", function()
			send("Mo", "poke me")
			send("Mo", "wipe")
			send("Mo", "poke\nOlive \255")
			withReports(function(reports)
				expect(string.find(send("Olive", "break"), "secret")).to.equal(nil)
				expect(string.find(reports[1], "a secret")).to.be.ok()
			end)
			expect(outcomes()).to.deepEqual({
				"Mo poke me ran",
				"Mo wipe denied",
				"Mo poke?Olive ? refused",
				"Olive break ran",
				"Olive break failed",
			})
		end)

		it("gets one entry from a flood, which costs ten lookups", function()
			lookups = 0
			for _ = 1, 1000 do
				task.spawn(gate.submit, Players.Sam, "wipe")
			end
			task.wait(1)
			expect({ #ran, lookups, #audit.read() }).to.deepEqual({ 0, 10, 1 })
		end)

		it("holds the owner to the rate limit too", function()
			for _ = 1, 100 do
				gate.submit(Players.Olive, "wipe")
			end
			expect({ #ran, #audit.read(), outcomes()[11] }).to.deepEqual({ 10, 11, "Olive wipe throttled" })
			expect(send("Olive", "poke me")).to.equal("Olive")
		end)
	end)
end

--!strict
--[=[
	@class Passes

	Game passes. Roblox keeps who owns them, so nothing is saved. A yes is cached for the visit, and a no
	for a minute or until the player buys the pass in the game.
]=]

local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Catalogue = require(script.Parent.Catalogue)
local Sessions = require(script.Parent.Parent.Data.Sessions)
local Signal = require(ReplicatedStorage.Conductor.Signal)
local Threads = require(ReplicatedStorage.Conductor.Threads)

-- A pass can be bought on the website meanwhile.
local NO_LASTS_SECONDS = 60
local TRIES = 3
local RETRY_SECONDS = 2

export type Declaration = Catalogue.Listed

export type Pass = {
	--- Nil if it has no id in this environment.
	id: number?,
	--- Yields unless the answer is cached. If Roblox fails three times it warns and says no, uncached.
	isOwnedAsync: (player: Player) -> boolean,
	--- Offers it to the player, unless it has no id.
	prompt: (player: Player) -> (),
	--- Calls `hook` once a visit for each owner: when their profile has loaded, or when they buy the pass.
	observeOwners: (hook: (player: Player) -> ...any) -> (),
}

type Answer = { isOwned: boolean, expires: number }

local Passes = {}

local byId: { [number]: Declaration } = {}

local function ask(player: Player, id: number): boolean?
	for try = 1, TRIES do
		local succeeded, answer = pcall(MarketplaceService.UserOwnsGamePassAsync, MarketplaceService, player.UserId, id)
		if succeeded then
			return answer
		elseif try == TRIES then
			warn(`[Conductor] Could not learn whether {player.Name} owns {byId[id].name}: {answer}`)
		else
			task.wait(RETRY_SECONDS)
		end
	end
	return nil
end

--- Declares a game pass.
function Passes.declare(declaration: Declaration): Pass
	local id = Catalogue.add(byId, declaration)
	local answers: { [Player]: Answer } = {}
	local Found: Signal.Signal<Player> = Signal.new()

	local function isOwnedAsync(player: Player): boolean
		local cached = answers[player]
		if id == nil or (cached and os.clock() < cached.expires) then
			return cached ~= nil and cached.isOwned
		end
		local isOwned = ask(player, id)
		if answers[player] and answers[player].isOwned then
			return true
		elseif isOwned ~= nil and player.Parent == Players then
			answers[player] =
				{ isOwned = isOwned, expires = if isOwned then math.huge else os.clock() + NO_LASTS_SECONDS }
			if isOwned then
				Found:Fire(player)
			end
		end
		return isOwned == true
	end

	local function observeOwners(hook: (player: Player) -> ...any)
		Sessions.observe(function(player)
			local function greet(owner: Player)
				if owner == player then
					hook(player)
				end
			end
			local connection = Found:Connect(greet)
			local isKnown = answers[player] ~= nil and answers[player].isOwned
			Threads.call(if isKnown then greet else isOwnedAsync, player)
			return function()
				connection:Disconnect()
			end
		end)
	end

	Players.PlayerRemoving:Connect(function(player)
		answers[player] = nil
	end)
	-- The event is only a reason to ask again: the answer is what counts.
	MarketplaceService.PromptGamePassPurchaseFinished:Connect(function(player: any, passId, wasPurchased)
		if passId == id and wasPurchased then
			if answers[player] and not answers[player].isOwned then
				answers[player] = nil
			end
			isOwnedAsync(player)
		end
	end)

	return table.freeze({
		id = id,
		isOwnedAsync = isOwnedAsync,
		prompt = function(player: Player)
			if id then
				MarketplaceService:PromptGamePassPurchase(player, id)
			end
		end,
		observeOwners = observeOwners,
	})
end

return Passes

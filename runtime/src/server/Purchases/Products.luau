--!strict
--[=[
	@class Products

	Developer products. A grant and its purchase id are saved together, before Roblox is told.
]=]

local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Catalogue = require(script.Parent.Catalogue)
local Layout = require(script.Parent.Parent.Data.Layout)
local Sessions = require(script.Parent.Parent.Data.Sessions)
local Threads = require(ReplicatedStorage.Conductor.Threads)
local Transaction = require(script.Parent.Parent.Data.Transaction)

-- An open receipt comes again with each later purchase, so one is never this far behind.
local IDS_KEPT = 1000
local FIRST_RETRY_SECONDS = 5
local LAST_RETRY_SECONDS = 60

export type Receipt = { PurchaseId: string, PlayerId: number, ProductId: number, CurrencySpent: number }

export type Declaration = Catalogue.Listed & {
	--- Writes what was bought to the buyer's profile, and must not yield. If it raises, its writes are
	--- undone and Roblox brings the receipt again, so leave all else to `onGranted`.
	grant: (player: Player, receipt: Receipt) -> ...any,
	--- Called at most once, when the grant has been saved, if the buyer is still here.
	onGranted: ((player: Player, receipt: Receipt) -> ...any)?,
}

export type Product = {
	--- Nil if it has no id in this environment.
	id: number?,
	--- Offers it to the player, unless it has no id.
	prompt: (player: Player) -> (),
}

local Products = {}

local byId: { [number]: Declaration } = {}

local function holds(data: any, purchaseId: string): boolean
	local ledger = data[Layout.LEDGER]
	return type(ledger) == "table" and table.find(ledger.purchases or {}, purchaseId) ~= nil
end

--- Returns the product, if it was granted.
local function grant(player: Player, session: Sessions.Session, receipt: Receipt): Declaration?
	local product = byId[receipt.ProductId]
	if product == nil then
		warn(`[Conductor] No product has the id {receipt.ProductId}, so its purchase waits for a server that knows it`)
		return nil
	end
	local fault = Transaction.run(function()
		product.grant(player, receipt)
		local purchases = (session.profile.Data :: any)[Layout.LEDGER].purchases
		table.insert(purchases, receipt.PurchaseId)
		if #purchases > IDS_KEPT then
			table.remove(purchases, 1)
		end
	end)
	if fault then
		Threads.report(`[Conductor] The grant of {product.name} was undone, and will be tried again: {fault}`)
	end
	return if fault then nil else product
end

--- Returns false if the session ends first. The next server then finds the id, or grants afresh.
local function save(session: Sessions.Session, purchaseId: string): boolean
	local profile = session.profile
	local nextTry, pause = 0, FIRST_RETRY_SECONDS
	while not holds(profile.LastSavedData, purchaseId) do
		if not profile:IsActive() then
			return false
		elseif os.clock() >= nextTry then
			nextTry, pause = os.clock() + pause, math.min(pause * 2, LAST_RETRY_SECONDS)
			profile:Save()
		end
		task.wait(0.1)
	end
	return true
end

local function settle(receipt: Receipt): boolean
	local player = Players:GetPlayerByUserId(receipt.PlayerId)
	local session = player and Sessions.waitFor(player)
	if player == nil or session == nil then
		return false
	elseif holds(session.profile.Data, receipt.PurchaseId) then
		return save(session, receipt.PurchaseId)
	end
	local product = grant(player, session, receipt)
	if product == nil or not save(session, receipt.PurchaseId) then
		return false
	end
	if product.onGranted and Sessions.byPlayer[player] then
		Threads.call(product.onGranted, player, receipt)
	end
	return true
end

--- Becomes the owner of `ProcessReceipt`. Until it has one, Roblox confirms purchases with nothing granted.
function Products.takeReceipts()
	MarketplaceService.ProcessReceipt = function(receipt: any)
		if settle(receipt) then
			return Enum.ProductPurchaseDecision.PurchaseGranted
		end
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
end

--- Declares a developer product. Call it while a module loads, or in `onInit`.
function Products.declare(declaration: Declaration): Product
	if type(declaration) ~= "table" or type(declaration.grant) ~= "function" then
		error("a product needs a `grant` function; call this with `.`, not `:`", 2)
	end
	local id = Catalogue.add(byId, declaration)
	return table.freeze({
		id = id,
		prompt = function(player: Player)
			if id then
				MarketplaceService:PromptProductPurchase(player, id)
			end
		end,
	})
end

return Products

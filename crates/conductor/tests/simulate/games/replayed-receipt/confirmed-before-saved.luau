local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Profiles")
local TOKEN_PRODUCT = 88
local profiles = {}

local function merge(player)
	local profile = profiles[player]
	return pcall(store.UpdateAsync, store, player.UserId, function(saved)
		saved = saved or { tokens = 0, ids = {} }
		for id in profile.ids do
			if not saved.ids[id] then
				saved.ids[id] = true
				saved.tokens += 40
			end
		end
		return saved
	end)
end

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, player.UserId)
	if not ok then
		return player:Kick()
	end
	profiles[player] = saved or { tokens = 0, ids = {} }
	local tokens = Instance.new("NumberValue", player)
	tokens.Name = "Tokens"
	tokens.Value = profiles[player].tokens
end)

Players.PlayerRemoving:Connect(function(player)
	if profiles[player] then
		merge(player)
	end
	profiles[player] = nil
end)

game:GetService("MarketplaceService").ProcessReceipt = function(receipt) -- blame
	local player = Players:GetPlayerByUserId(receipt.PlayerId)
	while player and player.Parent and not profiles[player] do
		task.wait(0.1)
	end
	local profile = profiles[player or false]
	if not profile or receipt.ProductId ~= TOKEN_PRODUCT then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	if not profile.ids[receipt.PurchaseId] then
		profile.ids[receipt.PurchaseId] = true
		player.Tokens.Value += 40
	end
	-- stylua: ignore
	if not merge(player) then return Enum.ProductPurchaseDecision.NotProcessedYet end -- fix
	return Enum.ProductPurchaseDecision.PurchaseGranted
end

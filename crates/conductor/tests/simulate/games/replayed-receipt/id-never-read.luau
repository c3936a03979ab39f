local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Wallets")
local PACKS = { [1742001] = 100, [1742002] = 550 }

Players.PlayerAdded:Connect(function(player)
	local ok, wallet = pcall(store.GetAsync, store, player.UserId)
	if ok and not player:GetAttribute("Coins") then
		player:SetAttribute("Coins", wallet and wallet.coins or 0)
	end
end)

MarketplaceService.ProcessReceipt = function(receipt) -- blame
	local player, amount = Players:GetPlayerByUserId(receipt.PlayerId), PACKS[receipt.ProductId]
	if not player or not amount then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	local ok, wallet = pcall(store.UpdateAsync, store, player.UserId, function(wallet)
		wallet = wallet or { coins = 0, receipts = {} }
		-- stylua: ignore
		if table.find(wallet.receipts, receipt.PurchaseId) then return wallet end -- fix
		wallet.coins += amount
		table.insert(wallet.receipts, receipt.PurchaseId)
		return wallet
	end)
	if not ok then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	player:SetAttribute("Coins", wallet.coins)
	return Enum.ProductPurchaseDecision.PurchaseGranted
end

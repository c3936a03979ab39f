local Players = game:GetService("Players")
local history = game:GetService("DataStoreService"):GetDataStore("PurchaseHistory")
local underWay = {}

game:GetService("MarketplaceService").ProcessReceipt = function(receipt) -- blame
	local id, player = receipt.PurchaseId, Players:GetPlayerByUserId(receipt.PlayerId)
	-- stylua: ignore
	if underWay[id] then return Enum.ProductPurchaseDecision.NotProcessedYet end -- fix
	underWay[id] = true
	local ok = pcall(function()
		if not history:GetAsync(id) then
			history:SetAsync(id, true)
			local potion = Instance.new("Tool")
			potion.Name = "Potion"
			potion.Parent = player.Backpack
		end
	end)
	underWay[id] = nil
	return if ok then Enum.ProductPurchaseDecision.PurchaseGranted else Enum.ProductPurchaseDecision.NotProcessedYet
end

local store = game:GetService("DataStoreService"):GetDataStore("Slimes")
local unsaved = {}

local function save(userId)
	for attempt = 1, 4 do
		local ok = pcall(store.UpdateAsync, store, userId, function(data)
			data = data or { slime = 0, receipts = {} }
			for id in unsaved[userId] do
				data.slime += if data.receipts[id] then 0 else 500
				data.receipts[id] = true
			end
			return data
		end)
		if ok then
			return true
		end
		task.wait(2 ^ attempt)
	end
	return false
end

game:GetService("MarketplaceService").ProcessReceipt = function(receipt) -- blame
	unsaved[receipt.PlayerId] = unsaved[receipt.PlayerId] or {}
	unsaved[receipt.PlayerId][receipt.PurchaseId] = true
	local isSaved = save(receipt.PlayerId)
	-- stylua: ignore
	if not isSaved then return Enum.ProductPurchaseDecision.NotProcessedYet end -- fix
	return Enum.ProductPurchaseDecision.PurchaseGranted
end

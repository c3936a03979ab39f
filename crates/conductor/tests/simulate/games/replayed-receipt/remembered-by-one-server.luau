local store = game:GetService("DataStoreService"):GetDataStore("Gems")
local seen = {}

local function process(receipt) -- blame
	if seen[receipt.PurchaseId] then
		return Enum.ProductPurchaseDecision.PurchaseGranted
	end
	local ok = pcall(function()
		store:UpdateAsync("u" .. receipt.PlayerId, function(old)
			local new = old or { gems = 0, writes = 0, ids = {} }
			new.writes += 1
			if not new.ids[receipt.PurchaseId] then
				new.gems += 25
			end
			new.ids[receipt.PurchaseId] = os.time() -- fix
			return new
		end)
	end)
	seen[receipt.PurchaseId] = ok
	return if ok then Enum.ProductPurchaseDecision.PurchaseGranted else Enum.ProductPurchaseDecision.NotProcessedYet
end

game:GetService("MarketplaceService").ProcessReceipt = process

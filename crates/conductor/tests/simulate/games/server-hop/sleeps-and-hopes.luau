local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Heroes")
local heroes = {}

local function save(player, hero)
	hero.online = false
	store:SetAsync(player.UserId, hero) -- blame
end

Players.PlayerAdded:Connect(function(player)
	task.wait(2)
	local hero = store:UpdateAsync(player.UserId, function(hero)
		hero = hero or { gold = 0, items = {} }
		-- stylua: ignore
		if hero.online then return nil end -- fix
		hero.online = true
		return hero
	end)
	if not hero then
		return player:Kick("Your last session is still saving")
	elseif not player.Parent then
		return save(player, hero)
	end
	hero.gold += 10
	table.insert(hero.items, "Bread")
	heroes[player] = hero
	player:SetAttribute("Gold", hero.gold)
end)

Players.PlayerRemoving:Connect(function(player)
	local hero = heroes[player]
	heroes[player] = nil
	if hero then
		save(player, hero)
	end
end)

local Players = game:GetService("Players")

local function equip(player)
	local tool = Instance.new("Tool")
	tool.Name = "Sword"
	tool.Parent = player.Backpack -- blame
end

local function watch(player)
	player:SetAttribute("Rank", "Recruit")
	player.CharacterAdded:Connect(function()
		equip(player)
	end)
	-- stylua: ignore
	if player.Character then equip(player) end -- fix
end

task.wait(1.5)
Players.PlayerAdded:Connect(watch)
for _, player in Players:GetPlayers() do
	watch(player)
end

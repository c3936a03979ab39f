local Players = game:GetService("Players")
local paid = {}

local function pay(player)
	-- stylua: ignore
	if paid[player] then return end -- fix
	paid[player] = true
	while player.Parent do
		player:SetAttribute("Cash", (player:GetAttribute("Cash") or -5) + 5) -- blame
		task.wait(2)
	end
	paid[player] = nil
end

Players.PlayerAdded:Connect(pay)
task.wait(3)
for _, player in Players:GetPlayers() do
	task.spawn(pay, player)
end

local Debris = game:GetService("Debris")
local Players = game:GetService("Players")
local feed = Instance.new("Folder", workspace)

Players.PlayerAdded:Connect(function(player)
	local plot = Instance.new("Model")
	plot.Name = "Plot" .. player.UserId
	plot.Parent = workspace -- blame
	Instance.new("StringValue", feed).Value = player.Name .. " has joined"
	if #feed:GetChildren() > 20 then
		feed:GetChildren()[1]:Destroy()
	end
end)

Players.PlayerRemoving:Connect(function(player)
	Debris:AddItem(workspace["Plot" .. player.UserId], 60) -- fix
end)

while task.wait(2) do
	Instance.new("Part", workspace).Name = "Coin"
end

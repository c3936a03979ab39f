game:GetService("Players").PlayerAdded:Connect(function(player)
	task.spawn(function()
		while player.Parent do -- fix
			--bug while true do
			task.wait(45) -- blame
			player:SetAttribute("Minutes", (player:GetAttribute("Minutes") or 0) + 0.75)
		end
	end)
	player.CharacterAdded:Wait()
	player:WaitForChild("NeverThere", math.huge)
end)

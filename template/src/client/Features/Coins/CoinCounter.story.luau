--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local CoinCounter = require(script.Parent.CoinCounter)
local React = require(ReplicatedStorage.Vendor.React)
local ReactRoblox = require(ReplicatedStorage.Vendor.ReactRoblox)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local controls = { balance = 1250 }

local function story(props: { controls: typeof(controls) }): React.Node
	local balance = UIValue.new(props.controls.balance)
	return React.createElement(CoinCounter, {
		balance = balance,
		onBuy = function()
			balance:set(balance:get() + 100)
		end,
	})
end

return { react = React, reactRoblox = ReactRoblox, controls = controls, story = story }

--!strict
--- Draws the player's balance, which counts up to each new amount, and a button to buy more.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Button = require(ReplicatedStorage.Client.UI.Button)
local Label = require(ReplicatedStorage.Client.UI.Label)
local Panel = require(ReplicatedStorage.Client.UI.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local Stack = require(ReplicatedStorage.Client.UI.Stack)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

export type Props = {
	balance: UIValue.UIValue<number>,
	onBuy: () -> (),
}

--- 1234.5 becomes "1,235".
local function format(amount: number): string
	local whole = math.round(math.max(amount, 0))
	return if whole < 1000 then tostring(whole) else format(whole // 1000) .. string.format(",%03d", whole % 1000)
end

local function CoinCounter(props: Props): React.Node
	local amount = UIValue.useSpring(props.balance)

	return e(Panel, {
		padding = Theme.space.medium,
		layout = { AnchorPoint = Vector2.new(0, 0.5), Position = UDim2.new(0, Theme.space.large, 0.5, 0) },
	}, {
		Row = e(Stack, { horizontal = true }, {
			Coin = e("Frame", {
				BackgroundColor3 = Theme.color.accent,
				Size = UDim2.fromOffset(Theme.text.title, Theme.text.title),
			}, { Corner = e("UICorner", { CornerRadius = UDim.new(0.5, 0) }) }),
			Amount = e(Label, {
				text = amount:map(format),
				font = Theme.font.bold,
				size = Theme.text.title,
				-- A least width keeps the button still while the digits change.
				layout = { Size = UDim2.fromOffset(64, 0), AutomaticSize = Enum.AutomaticSize.XY, LayoutOrder = 1 },
			}),
			Buy = e(Button, { text = "Buy", onActivated = props.onBuy, layout = { LayoutOrder = 2 } }),
		}),
	})
end

return CoinCounter

--!strict
--- Draws toasts down from the top of the screen.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Label = require(ReplicatedStorage.Client.UI.Label)
local Panel = require(ReplicatedStorage.Client.UI.Panel)
local React = require(ReplicatedStorage.Vendor.React)
local Stack = require(ReplicatedStorage.Client.UI.Stack)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local e = React.createElement

local MAX_WIDTH = 380
local BADGE = 24
-- Not every player can tell the colours apart, so each kind has a sign too.
local STYLES = {
	Info = { color = Theme.color.Info, sign = "i" },
	Success = { color = Theme.color.Success, sign = "✔" },
	Warning = { color = Theme.color.Warning, sign = "!" },
	Error = { color = Theme.color.Error, sign = "×" },
}

export type Kind = "Info" | "Success" | "Warning" | "Error"
export type Toast = { text: string, kind: Kind }
export type Props = { toasts: UIValue.UIValue<{ Toast }> }

local function card(toast: Toast, order: number): React.Node
	local style = STYLES[toast.kind]

	return e(Panel, { padding = Theme.space.medium, layout = { Size = UDim2.fromScale(1, 0), LayoutOrder = order } }, {
		Row = e(Stack, { horizontal = true, layout = { Size = UDim2.fromScale(1, 0) } }, {
			Badge = e("TextLabel", {
				BackgroundColor3 = style.color,
				FontFace = Theme.font.bold,
				Size = UDim2.fromOffset(BADGE, BADGE),
				Text = style.sign,
				TextColor3 = Theme.color.onAccent,
				TextSize = Theme.text.body,
			}, { Corner = e("UICorner", { CornerRadius = UDim.new(0.5, 0) }) }),
			Message = e(Label, {
				text = toast.text,
				layout = { Size = UDim2.new(1, -BADGE - Theme.space.medium, 0, 0), LayoutOrder = 1 },
			}),
		}),
	})
end

local function Toasts(props: Props): React.Node
	local cards: { [string]: React.Node } = {}
	for order, toast in UIValue.use(props.toasts) do
		cards[`Toast{order}`] = card(toast, order)
	end

	return e(Stack, {
		layout = {
			AnchorPoint = Vector2.new(0.5, 0),
			Position = UDim2.new(0.5, 0, 0, Theme.space.medium),
			Size = UDim2.fromScale(0.9, 0),
		},
	}, { Limit = e("UISizeConstraint", { MaxSize = Vector2.new(MAX_WIDTH, math.huge) }) }, cards)
end

return Toasts

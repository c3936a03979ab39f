--!strict
--- A rounded surface, with its children in a column.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local React = require(ReplicatedStorage.Vendor.React)
local Theme = require(script.Parent.Theme)

local e = React.createElement

export type Props = {
	--- With a width in scale, lets one panel fill a phone and not a monitor.
	maxWidth: number?,
	padding: number?,
	gap: number?,
	layout: Layout.Layout?,
	children: React.Node,
}

local function Panel(props: Props): React.Node
	local padding = UDim.new(0, props.padding or Theme.space.large)

	return e("Frame", Layout.apply(props.layout, { BackgroundColor3 = Theme.color.surface }), {
		Corner = e("UICorner", { CornerRadius = Theme.radius }),
		Limit = props.maxWidth and e("UISizeConstraint", { MaxSize = Vector2.new(props.maxWidth, math.huge) }),
		List = e(
			"UIListLayout",
			{ Padding = UDim.new(0, props.gap or Theme.space.medium), SortOrder = Enum.SortOrder.LayoutOrder }
		),
		Outline = e("UIStroke", { Color = Theme.color.raised }),
		Padding = e("UIPadding", {
			PaddingBottom = padding,
			PaddingLeft = padding,
			PaddingRight = padding,
			PaddingTop = padding,
		}),
	}, props.children)
end

return Panel

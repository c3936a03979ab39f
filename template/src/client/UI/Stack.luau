--!strict
--- A column or a row of its children, in the order of their `LayoutOrder`.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Layout = require(script.Parent.Layout)
local React = require(ReplicatedStorage.Vendor.React)
local Theme = require(script.Parent.Theme)

local e = React.createElement

export type Props = {
	horizontal: boolean?,
	gap: number?,
	layout: Layout.Layout?,
	children: React.Node,
}

local function Stack(props: Props): React.Node
	return e("Frame", Layout.apply(props.layout, { BackgroundTransparency = 1 }), {
		List = e("UIListLayout", {
			FillDirection = if props.horizontal then Enum.FillDirection.Horizontal else Enum.FillDirection.Vertical,
			Padding = UDim.new(0, props.gap or Theme.space.medium),
			SortOrder = Enum.SortOrder.LayoutOrder,
			VerticalAlignment = if props.horizontal then Enum.VerticalAlignment.Center else Enum.VerticalAlignment.Top,
		}),
	}, props.children)
end

return Stack

--!strict
--- The `layout` prop, by which a parent places any of the base components.

export type Layout = {
	--- Without one, the component fits its content. With one, it still grows downward if it must.
	Size: UDim2?,
	AutomaticSize: Enum.AutomaticSize?,
	Position: UDim2?,
	AnchorPoint: Vector2?,
	LayoutOrder: number?,
}

type Properties = { [any]: any }

local Layout = {}

local function growth(layout: Layout?): Enum.AutomaticSize
	if not layout then
		return Enum.AutomaticSize.XY
	end
	return layout.AutomaticSize or if layout.Size then Enum.AutomaticSize.Y else Enum.AutomaticSize.XY
end

--- Whether the component grows as wide as its content.
function Layout.fitsWidth(layout: Layout?): boolean
	return growth(layout) == Enum.AutomaticSize.XY or growth(layout) == Enum.AutomaticSize.X
end

--- A copy of a GuiObject's `properties`, placed by `layout`.
function Layout.apply(layout: Layout?, properties: Properties): Properties
	local placed = table.clone(properties)
	placed.AutomaticSize = growth(layout)
	for name, value in (layout or {}) :: Properties do
		placed[name] = value
	end
	return placed
end

return Layout

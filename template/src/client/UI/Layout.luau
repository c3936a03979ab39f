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

--- A copy of a GuiObject's `properties`, placed by `layout`.
function Layout.apply(layout: Layout?, properties: Properties): Properties
	local placed = table.clone(properties)
	placed.AutomaticSize = if layout and layout.Size then Enum.AutomaticSize.Y else Enum.AutomaticSize.XY
	for name, value in (layout or {}) :: Properties do
		placed[name] = value
	end
	return placed
end

return Layout

--!nocheck
return function()
	local Shape = require(script.Parent.Shape)

	local BOW = { record = { Kind = { literal = "bow" } } }
	local AXE = { record = { Kind = { literal = "axe" }, Edge = "number" } }
	local GEAR = { list = { union = { BOW, AXE } } }

	it("judges a table by the member of a union that its tag names", function()
		expect(Shape.misfit(GEAR, { { Kind = "bow" }, { Kind = "axe", Edge = 1 } }, "whole")).to.equal(nil)
		expect(Shape.misfit(GEAR, { { Kind = "axe" } }, "whole")).to.equal("[1].Edge must be a number, not nil")
		expect(Shape.misfit(GEAR, { { Kind = "pen" } }, "whole")).to.equal(
			'[1] must be a table whose Kind is "bow" or a table whose Kind is "axe", not a table'
		)
	end)

	it("looks only as deep as it is asked to", function()
		local worn = { { Kind = "bow", Wear = 1 } }
		expect(Shape.misfit(GEAR, { 1 }, "kind")).to.equal(nil)
		expect(Shape.misfit(GEAR, worn, "whole")).to.equal(nil)
		expect(Shape.misfit(GEAR, worn, "exact")).to.equal("[1].Wear is not in the template")
	end)

	it("keeps NaN and fractions out of a range of whole numbers", function()
		local range = { range = { min = 1, max = 3, isWhole = true } }
		expect(Shape.misfit(range, 3, "whole")).to.equal(nil)
		for _, value in { 0 / 0, 1.5, 0, 4, "2" } do
			expect(Shape.misfit(range, value, "whole")).to.be.a("string")
		end
	end)
end
